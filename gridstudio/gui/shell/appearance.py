"""The View menu: side panels, lenses and themes."""

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from gridstudio.core.text import later, tr
from gridstudio.drawing.lenses import Lens
from gridstudio.gui.live.heatmap import Heatmap
from gridstudio.gui.live.pane_area import PaneArea
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.shell.theme import apply_theme

_THEMES = {"system": later("Follow the system"), "light": later("Light"), "dark": later("Dark")}
_LENS_KEYS = [f"Ctrl+{key}" for key in "34567"] + [f"Ctrl+Alt+Shift+{key}" for key in "12345"]


def saved_theme(settings: QSettings) -> str:
    choice = str(settings.value("theme"))
    return choice if choice in _THEMES else "system"


class Appearance(QObject):
    """The commands of the View menu. `sides` are the panels that can be put away."""

    def __init__(
        self, window: QMainWindow, pane_area: PaneArea, sides: list[QWidget], settings: QSettings
    ) -> None:
        super().__init__(window)
        self._pane_area, self._sides, self._settings = pane_area, sides, settings

    def commands(self) -> list[Command]:
        pane_area = self._pane_area
        return [
            Command(
                "view.enlarge",
                tr("Enlarge the pane"),
                tr("Give the pane last clicked all the room. So does a double click on its title."),
                "Ctrl+M",
                lambda: pane_area.toggle_enlarged(pane_area.enlarged or pane_area.current),
                "fullscreen",
                checked=lambda: pane_area.enlarged is not None,
            ),
            Command(
                "view.sides",
                tr("Side panels"),
                tr("Show or hide the palette and the settings."),
                "F9",
                lambda: self.show_sides(self._sides[-1].isHidden()),
                "dock-right",
                checked=lambda: not self._sides[-1].isHidden(),
            ),
            *(self._lens_command(index, lens) for index, lens in enumerate(Lens)),
            *(self._theme_command(index, choice) for index, choice in enumerate(_THEMES)),
        ]

    def show_sides(self, shown: bool) -> None:
        for side in self._sides:
            side.setVisible(shown)

    def _lens_command(self, index: int, lens: Lens) -> Command:
        def look() -> None:
            for heatmap in self._pane_area.heatmaps:
                heatmap.set_lens(lens)

        def free() -> list[Heatmap]:
            return [heatmap for heatmap in self._pane_area.heatmaps if not heatmap.pinned]

        return Command(
            f"lens.{lens.name.lower()}",
            tr(lens.value),
            tr("Show this in every heatmap. Each also has its own list, beside its title."),
            _LENS_KEYS[index],
            look,
            enabled=lambda: bool(free()) and self._pane_area.offers(lens),
            checked=lambda: {heatmap.lens for heatmap in free()} == {lens},
        )

    def _theme_command(self, index: int, choice: str) -> Command:
        def choose() -> None:
            app = QApplication.instance()
            assert isinstance(app, QApplication)
            self._settings.setValue("theme", choice)
            apply_theme(app, choice)

        return Command(
            f"theme.{choice}",
            tr(_THEMES[choice]),
            tr("Choose the window's colours."),
            f"Ctrl+Alt+{index + 1}",
            choose,
            checked=lambda: saved_theme(self._settings) == choice,
        )

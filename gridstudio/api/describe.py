"""`gridstudio.describe`."""

from typing import Any

from gridstudio.algorithms.textbook.backups import backup_diagram
from gridstudio.algorithms.textbook.pseudocode import as_text, pseudocode
from gridstudio.api.showing import Picture, shown
from gridstudio.core.errors import InputError
from gridstudio.core.signatures import checked
from gridstudio.core.text import language as current_language
from gridstudio.core.text import tr
from gridstudio.drawing.export.formats import format_of
from gridstudio.drawing.language import in_language
from gridstudio.engine.algorithm import Algorithm
from gridstudio.files.overwriting import Outputs
from gridstudio.files.safe import PathLike, write_bytes


class Description:
    """An algorithm as a textbook shows it. Printing it gives its pseudocode."""

    def __init__(self, algorithm: Algorithm, given: dict[str, Any], language: str | None) -> None:
        parameters = algorithm.resolve(given)
        with in_language(language):
            self._language = current_language()
            self.title = algorithm.title if algorithm.is_users else tr(algorithm.title)
            self._statements = pseudocode(algorithm, parameters)
            self._diagram = backup_diagram(algorithm, parameters)
        self.pseudocode = as_text(self._statements)

    @checked
    def save_picture(
        self,
        path: PathLike | None = None,
        *,
        ax: Any = None,
        diagram_only: bool = False,
        overwrite: bool = False,
    ) -> Picture | None:
        """Write the pseudocode beside the backup diagram. With no `path` or `ax`, return it.

        Parameters:
            path: a PNG, SVG or PDF file.
            ax: a matplotlib axis to show the picture on.
            diagram_only: leaves out the pseudocode.
            overwrite: lets it replace a picture that may be a maze.

        Example:
            gridstudio.describe("q-learning").save_picture("backup.svg", diagram_only=True)
        """
        if diagram_only and not self._diagram:
            raise InputError(tr("No backup diagram can be read off {name}.", name=self.title))

        def write(target: PathLike) -> None:
            file_format = format_of(target)
            Outputs(overwrite=overwrite).check_file(target, "picture")
            picture = self._encoded(file_format, diagram_only)
            write_bytes(target, picture)

        return shown(write, path, ax)

    def __repr__(self) -> str:
        return self.pseudocode

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return Picture(self._encoded("png", diagram_only=False))._repr_png_()

    def _encoded(self, file_format: str, diagram_only: bool) -> bytes:
        from gridstudio.drawing.export.offscreen import with_qt
        from gridstudio.drawing.export.textbook import encode_textbook

        parts = self.title, [] if diagram_only else self._statements, self._diagram
        return with_qt(encode_textbook, *parts, file_format, self._language)


@checked
def describe(algorithm: Any, *, language: str | None = None, **parameters: Any) -> Description:
    """Return the pseudocode and the backup diagram of an algorithm, or of your own rule.

    Parameters:
        algorithm: a name, or your own rule or class.
        language: "en" or "zh".
        parameters: those that change the method show in it, such as `n` or `exploration`.

    Example:
        gridstudio.describe("n-step-sarsa", n=3).save_picture("sarsa.png")
    """
    from gridstudio.runs.agents.loading import to_algorithm

    return Description(to_algorithm(algorithm), parameters, language)

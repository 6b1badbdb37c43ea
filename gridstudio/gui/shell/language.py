"""The window's language: the catalogues, the user's choice, and the commands that change it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, QTranslator
from PySide6.QtGui import QFont, QFontInfo

from gridstudio.core.text import tr
from gridstudio.drawing.language import LANGUAGE, use_language
from gridstudio.gui.shell.commands import Command

# Each in itself, so that it can be found from any other.
_NAMES = LANGUAGE.choices
_QT_CATALOGUE = "qtbase_zh_CN"
# On a system that is not Chinese, Qt would fall back on the Japanese shapes of the characters.
_FONTS = ("Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei UI", "PingFang SC")


def saved_language(settings: QSettings) -> str:
    choice = str(settings.value("language"))
    return choice if choice in _NAMES else "system"


def language_code(choice: str) -> str:
    if choice != "system":
        return choice
    # The language of the system's menus, which need not be that of its dates and numbers.
    preferred = QLocale(QLocale().uiLanguages()[0])
    return "zh" if preferred.language() == QLocale.Language.Chinese else "en"


def apply_language(choice: str) -> None:
    """Set the language, "system", "en" or "zh", of whatever is made or painted from now on."""
    app = QCoreApplication.instance()
    assert app
    font = QFont()
    QFont.insertSubstitutions(font.family(), [QFontInfo(font).family(), *_FONTS])
    if installed := app.findChild(QTranslator, _QT_CATALOGUE):
        app.removeTranslator(installed)
    use_language(code := language_code(choice))
    if code == "en":
        return
    standard = installed or QTranslator(app)
    standard.setObjectName(_QT_CATALOGUE)
    standard.load(_QT_CATALOGUE, QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    app.installTranslator(standard)


def language_commands(settings: QSettings, choose: Callable[[str], object]) -> list[Command]:
    def is_saved(choice: str) -> bool:
        return saved_language(settings) == choice

    return [
        Command(
            f"language.{choice}",
            title,
            tr("Choose the window's language."),
            f"Ctrl+Alt+{key}",
            partial(choose, choice),
            checked=partial(is_saved, choice),
        )
        for key, (choice, title) in enumerate(
            {"system": tr("Follow the system"), **_NAMES}.items(), 4
        )
    ]

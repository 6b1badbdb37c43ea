"""The catalogue of translations, for the window and for pictures that are made without it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import language, set_translator
from gridstudio.files.resources import resource_folder

LANGUAGE = Parameter("language", "", "", "en", choices={"en": "English", "zh": "简体中文"})


def use_language(code: str) -> None:
    """Make `tr` give this language, "en" or "zh"."""
    if code == "en":
        set_translator(str, "en")
        return
    from PySide6.QtCore import QTranslator

    ours = QTranslator()
    ours.load(str(resource_folder() / "translations" / "gridstudio_zh_CN.qm"))

    # Any thread may call this: a loaded catalogue is only ever read.
    @lru_cache(maxsize=4096)
    def translate(text: str) -> str:
        # A world may be named after a file whose name is not valid Unicode, which Qt refuses.
        return ours.translate("gridstudio", text.encode(errors="replace").decode()) or text

    set_translator(translate, "zh")


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    """Use this language within the block. None leaves it as it is."""
    before = language()
    wanted = before if code is None else str(LANGUAGE.parse(code))
    if wanted == before:
        yield
        return
    use_language(wanted)
    try:
        yield
    finally:
        use_language(before)

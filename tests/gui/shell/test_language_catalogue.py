"""The Chinese catalogue is whole and current. `python -m tests.translations` updates it."""

import ast
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialogButtonBox

from gridstudio.core.text import language, tr
from gridstudio.gui.shell.language import apply_language, language_code
from tests import translations


@pytest.fixture(scope="module")
def sources():
    return translations.sources()


@pytest.fixture
def chinese(qapp):
    apply_language("zh")
    yield
    apply_language("en")


def is_whole(text):
    """A literal, or a constant from elsewhere: not pieces joined, formatted or chosen in place."""
    if isinstance(text, ast.Call):
        return not isinstance(getattr(text.func, "value", None), ast.Constant)
    if isinstance(text, ast.IfExp):
        return not any(isinstance(each, ast.Constant) for each in (text.body, text.orelse))
    return not isinstance(text, ast.JoinedStr | ast.BinOp)


def test_every_text_is_translated(sources):
    known = translations.read()
    assert {text: place for text, place in sources.items() if not known.get(text)} == {}


def test_no_translation_is_obsolete(sources):
    assert translations.read().keys() - sources.keys() == set()


def test_no_text_is_put_together_before_it_is_translated():
    assert [place for place, text in translations.marked_texts() if not is_whole(text)] == []


def test_translations_keep_their_fields_and_mnemonics():
    def marks(text):
        return translations.fields(text), re.findall(r"&\w", text)

    assert [en for en, zh in translations.read().items() if zh and marks(en) != marks(zh)] == []


def test_the_compiled_catalogue_says_the_same_on_any_thread(chinese):
    known = translations.read()
    with ThreadPoolExecutor(4) as threads:
        compiled = dict(zip(known, threads.map(tr, known), strict=True))
    assert [en for en, zh in known.items() if compiled[en] != zh] == []


@pytest.mark.parametrize("name", ["", "My maze", "我的迷宫", "a\0b", "{odd}", "caf\udce9"])
def test_a_name_of_the_users_comes_back_as_it_is(chinese, name):
    assert tr(name) == name


def test_qts_own_words_change_too(chinese):
    def cancel():
        box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        return language(), box.buttons()[0].text().replace("&", "")

    assert cancel() == ("zh", "取消")
    apply_language("en")
    assert cancel() == ("en", "Cancel")


@pytest.mark.parametrize(
    ("locale", "code"),
    [("zh_CN", "zh"), ("zh_TW", "zh"), ("zh_SG", "zh"), ("ja_JP", "en"), ("C", "en")],
)
def test_the_system_decides_unless_the_user_has(locale, code):
    QLocale.setDefault(QLocale(locale))
    try:
        assert [language_code(choice) for choice in ("system", "en", "zh")] == [code, "en", "zh"]
    finally:
        QLocale.setDefault(QLocale.system())

"""A label never takes its text for markup."""

import pytest

from gridstudio.gui.widgets.controls import heading_label, quiet_label, text_label


@pytest.mark.parametrize("make", [heading_label, quiet_label, text_label])
def test_tags_in_a_text_are_shown(qtbot, make):
    tagged, bare = make("<b></b>maze"), make("maze")
    assert tagged.sizeHint().width() > bare.sizeHint().width()

import pytest

import gridstudio
from gridstudio.api.pictures import save_picture
from gridstudio.cli.main import main
from gridstudio.core.errors import InputError

pytestmark = pytest.mark.usefixtures("qapp")


def drawn(tmp_path, pane, **options):
    save_picture(gridstudio.load("cliff-walking"), tmp_path / "a.svg", pane, **options)
    return (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_the_world_over_its_values_has_the_layers_that_are_asked_for(tmp_path):
    marks = ">−13<", "−100<", ">greedy route<"
    for layers, shown in ((None, [True] * 3), ("Values, arrows", [False, False, True])):
        text = drawn(tmp_path, "world-values", layers=layers)
        assert [mark in text for mark in marks] == shown
    assert ">−13<" in drawn(tmp_path, "world-values", layers=["numbers"])


def test_q_is_coloured_by_loss_unless_by_value_is_asked_for(tmp_path):
    assert "worst in its cell" in drawn(tmp_path, "q")
    by_value = drawn(tmp_path, "q", colour="value")
    assert "worst in its cell" not in by_value
    assert "lowest −113" in by_value


@pytest.mark.parametrize(("option", "named"), [("layers", "arrows"), ("colour", "loss")])
def test_an_unknown_choice_is_refused_with_the_known_ones(tmp_path, option, named):
    with pytest.raises(InputError, match=named):
        drawn(tmp_path, "q", **{option: "rainbow"})


def test_the_command_line_draws_what_python_does(tmp_path):
    out = tmp_path / "b.svg"
    options = ["--pane", "q", "--colour", "value", "--layers", "values,wind", "--out", str(out)]
    assert main(["picture", "cliff-walking", *options]) == 0
    assert out.read_text(encoding="utf-8") == drawn(
        tmp_path, "q", colour="value", layers="values,wind"
    )

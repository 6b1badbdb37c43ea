import gridstudio
from gridstudio.gui.debugger.equation_view import EquationView
from gridstudio.runs.debug.explanation import explain


def test_at_any_width_no_row_begins_with_a_closing_bracket(qtbot):
    run = gridstudio.train("cliff-walking", "q-learning", steps=100).run
    view = EquationView()
    qtbot.addWidget(view)
    firsts = set()
    for width in range(200, 700, 5):
        view.fit_to(width)
        view.show_lines(explain(run).lines, run.world)
        rows = {box.rect.top(): box.text for box in reversed(view.boxes)}
        firsts |= {text for top, text in rows.items() if top}
    assert "+" in firsts
    assert firsts <= {"+", "−", "×"}

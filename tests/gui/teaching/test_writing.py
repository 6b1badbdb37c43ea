"""Writing a lesson in the window, with real mouse and key events."""

import tomllib

import pytest
from PySide6.QtTest import QTest

from gridstudio.files.lessons.lesson_file import course, load_lesson
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.storage.drafts import lesson_drafts_folder
from gridstudio.gui.teaching.writing.fields import Setting
from gridstudio.runs.view_choices import Feature, PaneLayout
from gridstudio.studies.teaching.assignments.options import TASK_KINDS
from gridstudio.studies.teaching.lesson import Page, Part
from gridstudio.studies.teaching.marking import solve_page
from gridstudio.world.grid import GridWorld
from tests.files.lessons.test_lesson_file import FORMAT_1
from tests.gui.studio import LEFT, wait_until
from tests.gui.teaching.authoring import Author, write_a_lesson
from tests.gui.teaching.test_teaching import begin, click, type_answer


@pytest.fixture
def corridor(studio):
    world = GridWorld.from_rows("S..G", "....")
    world.rules = world.rules.changed(gamma=0.5, step_reward=0, goal_reward=8)
    return studio(world)


@pytest.fixture
def author(corridor):
    author = Author(corridor)
    author.new("Mine")
    author.add_page("First")
    return author


def edit(app, path):
    app.keys("Ctrl+Alt+E")
    app.choose_file(path)
    app.settle()
    return Author(app)


def test_a_lesson_is_written_saved_and_taken(corridor, tmp_path):
    author = write_a_lesson(corridor, tmp_path / "week.toml")
    assert author.says("Choice 2 = 2  ✓")
    first, second = load_lesson(tmp_path / "week.toml").pages
    assert first.world == second.world == corridor.document.world
    assert solve_page(first).answer == pytest.approx(8 / 4)
    assert solve_page(second).right_choices == (1,)
    assert not list(lesson_drafts_folder().glob("*.toml"))
    author.turn_to(0)
    author.tab("Window")
    author.click("The algorithm's equation")
    panel = corridor.window.teaching.panel
    for _ in range(2):  # a preview remembers no answer
        author.click("Preview")
        assert not author.panel.isVisible()
        assert not corridor.window.side.algorithm.equation.isVisible()
        assert not panel.lesson.page.verdict.isVisible()
        wait_until(lambda: "<img" in panel.lesson.page.text.text())
        type_answer(panel.lesson.page.answer, "2")
        assert panel.lesson.page.verdict.prose.words == "It is worth 2."
        click(panel.back)
        assert author.panel.isVisible()
        assert not panel.isVisible()
        assert corridor.window.side.algorithm.equation.isVisible()
        assert corridor.window.tools.isVisible()


def test_pointing_gives_a_state_or_an_action_and_paints_nothing(author):
    app = author.studio
    author.ask("A number", "How much?")
    app.ink("wall")
    author.point((0, 2))
    assert author.says("The answer: 8")
    author.point((0, 2), "left")
    assert author.page["answer"] == {"quantity": "value", "state": "0,2", "action": "left"}
    assert author.says("The answer: 2")
    assert not app.document.modified
    app.keys("Ctrl+Z")
    assert "action" not in author.page["answer"]
    app.pane_area.q.q_views.choose(2)
    author.click("Point")
    pane = app.pane_area.q.pane
    QTest.mouseClick(pane, LEFT, pos=pane.table().box(1, 1).center().toPoint())
    assert author.page["answer"] == {"quantity": "value", "state": "0,1", "action": "right"}
    author.click("Point")
    app.keys("Escape")
    app.drag((1, 1))
    assert app.document.modified
    author.type("State", "9,9")
    assert author.says("page 1: Quantity")


def test_a_table_s_state_is_pointed_at(studio):
    author = Author(app := studio("braised-pork"))
    author.new("Pork")
    author.add_page("Full")
    author.ask("A number", "How much?")
    author.click("Point")
    pane, state = app.pane_area.world_pane, app.document.world.state_names.index("full")
    spots = (
        pane.rect().topLeft() + type(pane.pos())(x, y)
        for x in range(0, pane.width(), 9)
        for y in range(0, pane.height(), 9)
    )
    QTest.mouseClick(
        pane, LEFT, pos=next(at for at in spots if pane._cell_at(at.toPointF()) == (state, 0))
    )
    assert author.page["answer"]["state"] == "full"


def test_a_page_is_the_window_as_it_was_and_turning_loses_no_set_up(author, tmp_path):
    app = author.studio
    app.paint((1, 1))
    app.choose_algorithm("sarsa")
    app.type_into(app.window.side.algorithm.form, "alpha", "0.25")
    app.click("layout.single")
    click(app.pane_area.values.features[Feature.ARROWS])
    app.run(steps=40)
    drawn, learned = app.document.world.copy(), app.main.snapshot.tables.q.copy()
    author.add_page("Second")
    author.turn_to(0)
    assert app.document.world != drawn
    assert app.pane_area.chosen_layout is PaneLayout.USUAL
    author.turn_to(1)
    assert app.document.world == drawn
    assert app.main.snapshot.tables.q == pytest.approx(learned, nan_ok=True)
    app.type_into(app.window.side.algorithm.form, "alpha", "0.75")
    author.turn_to(0)
    assert app.session.setups[0].parameters["alpha"] == 0.75
    wait_until(lambda: author.says("The window differs"))
    author.click("Update this page from the window")
    author.save(tmp_path / "a.toml")
    first, second = load_lesson(tmp_path / "a.toml").pages
    assert [page.learners[0].parameters["alpha"] for page in (first, second)] == [0.75, 0.25]
    assert (first.title, second.begin) == ({"en": "First"}, {"steps": 40})
    assert second.view.layout is PaneLayout.SINGLE
    assert Feature.ARROWS not in second.view.layers


def test_pages_are_moved_copied_and_deleted_with_undo(author):
    def titles():
        return [sheet.data["title"] for sheet in author.writer.draft.manuscript.sheets]

    author.click("Duplicate")
    author.type("Page title", "Copy")
    author.click("Move up")
    assert titles() == ["Copy", "First"]
    author.click("Delete")
    author.click("Delete")
    assert author.says("Then press Add as a page")
    for _ in range(4):
        author.click("Undo")
    assert titles() == ["First", "First"]
    author.click("Redo")
    assert author.control("Page title").text() == "Copy"


def test_a_copy_of_a_shipped_lesson_loses_nothing(studio, tmp_path):
    app = studio("garden")
    click(begin(app, 9).edit)
    author = Author(app)
    author.settle()
    assert author.writer.draft.path is None
    for index in range(3):
        author.turn_to(index)
        for title in ("Question", "Facts", "Window", "Lesson", "Text"):
            author.tab(title)
    assert not author.writer.draft.modified
    author.choose("Language", "中文")
    author.type("Page title", "补救")
    author.save(tmp_path / "copy.toml")
    wanted = tomllib.loads(course()[9].read_text("utf-8"))
    wanted["page"][2]["title"]["zh"] = "补救"
    assert tomllib.loads((tmp_path / "copy.toml").read_text("utf-8")) == wanted


def test_a_fact_is_quoted_and_renamed_and_a_fault_names_its_page(author, tmp_path):
    author.tab("Facts")
    author.click("Add a fact")
    author.tab("Text")
    author.type("Text", r"It is {fact1}, $\foo$.")
    assert author.says(r"\foo is not known")
    author.tab("Facts")
    author.type("Name of the fact", "Start!")
    assert author.says("another name")
    author.type("Name of the fact", "start")
    assert author.page["text"] == r"It is {start}, $\foo$."
    assert author.says("Type {start} in a text, and it reads 2.")
    author.click("Remove this fact")
    author.add_page("Second")
    author.save(tmp_path / "a.toml")
    assert author.says("students cannot open it yet. page 1: Text: There is no fact 'start'")
    author.click("Preview")
    assert author.writer.draft.index == 0
    author.click("Close")
    assert edit(author.studio, tmp_path / "a.toml").says("page 1: Text")


def test_every_kind_of_question_and_quantity_begins_as_one_that_can_be_read(author):
    draft = author.writer.draft

    def try_each(name):
        for row in range(author.control(name).count()):
            author.choose(name, author.control(name).itemText(row))
            assert isinstance(draft.page(), Page), draft.page()

    author.ask("A number", "?")
    try_each("Quantity")
    author.choose("Quantity", "Exact value, V or Q")
    author.choose("Ask for", "A choice: the lowest wins")
    author.click("Add a choice")
    try_each("Choices differ in")
    try_each("Ask for")
    author.choose("Ask for", TASK_KINDS["settings"].title)
    try_each("It must")
    author.choose("It must", "Lie within bounds")
    author.type("At most", "3")
    author.type("Points", "2")
    author.tab("Lesson")
    author.choose("Vary", "Only these:")
    author.click("Seed")
    (condition,) = draft.page().task.wants
    assert (condition.at_least, condition.at_most, draft.page().points) == (0, 3, 2)
    assert draft.manuscript.head["vary"] == ["seed"]


def test_a_file_with_any_wrong_value_opens_in_the_writer(corridor, tmp_path):
    author, lines = None, FORMAT_1.splitlines()
    for value in ('"x"', "[{}]", "{ kind = 1, quantity = [] }"):
        keep = ("world", "learners", "begin", "speed", "lens", "rules")
        spoilt = [
            f"{line.split(' = ')[0].split('.')[0]} = {value}"
            if " = " in line and not line.startswith((*keep, "format", " ", "choice = ["))
            else line
            for line in lines
        ]
        last = ("view", "vary", "points", "task", "facts", "begin")
        text = "\n".join([*spoilt, *(f"{key} = {value}" for key in last[1:5]), "[[page]]"])
        text += "".join(f"\n{key} = {value}" for key in (*last, "world", "world_file"))
        text += f'\n[[page]]\nworld = "windy"\nview = {{}}\nchoice = {value}\nanswer = {value}'
        (tmp_path / "a.toml").write_text(text.replace("format = 1", "format = 2"), "utf-8")
        author = edit(corridor, tmp_path / "a.toml")
        for index in range(5):
            author.writer.draft.turn_to(index)
            for tab in range(author.panel.tabs.count()):
                author.panel.tabs.setCurrentIndex(tab)
        assert author.panel.first_fault()
        assert not author.writer.draft.modified
    assert author.panel.findChildren(Setting)


def test_a_page_follows_a_world_file_and_works_without_it(author, tmp_path):
    (maze := tmp_path / "maze.txt").write_text("S.#\n..G\n")
    author.tab("Window")
    author.click("Use a world file…")
    author.studio.choose_file(maze)
    author.click("Progress")
    assert author.studio.document.world.cols == 3
    (tmp_path / "week").mkdir()
    maze.write_text("S..#\n...G\n")
    author.save(path := tmp_path / "week" / "a.toml")
    assert 'world_file = "../maze.txt"' in path.read_text()
    maze.write_text("S...#\n....G\n")
    assert load_lesson(path).pages[0].world.cols == 5
    maze.unlink()
    (page,) = load_lesson(path).pages
    assert (page.world.cols, page.view.hidden) == (4, {Part.PROGRESS})


def test_closing_asks_and_a_crash_loses_nothing(author, studio, tmp_path):
    app = author.studio
    author.save(path := tmp_path / "a.toml")
    author.type("Text", "Unsaved")
    app.window.close()
    app.answer("Cancel")
    assert app.window.isVisible()
    wait_until(
        lambda: any("Unsaved" in each.read_text() for each in lesson_drafts_folder().glob("*.toml"))
    )
    author.writer.draft.backup.release()  # as the end of its process would
    author.writer.is_open = False
    again = Author(studio(load_preset("garden")))
    assert again.says("was not saved")
    assert again.control("Text").toPlainText() == "Unsaved"
    path.write_text(path.read_text() + "# someone else\n")
    again.control("Text").setFocus()
    again.studio.keys("Ctrl+S")
    again.studio.answer("Replace")
    again.studio.activate()
    again.settle()
    assert load_lesson(path).pages[0].text == {"en": "Unsaved"}
    again.type("Text", "Given up")
    again.studio.window.close()
    again.studio.answer("Don't save")
    assert not again.studio.window.isVisible()
    assert not list(lesson_drafts_folder().glob("*.toml"))

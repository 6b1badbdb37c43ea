"""A hand-written world file keeps its comments through the window."""

from gridstudio.world.cells import Kind

TEXT = """\
# Week 3, question 2.
format = 1
map = '''
S..
.#G
'''

[rules]
slip = "1/3"  # as in the lecture
"""


def test_painting_undoing_and_saving_change_only_the_painted_cell(studio, tmp_path):
    path = tmp_path / "world.toml"
    path.write_bytes(TEXT.encode())
    app = studio()
    app.keys("Ctrl+O")
    app.choose_file(path)
    app.settle()
    app.ink("wall")
    app.drag((0, 1))
    assert app.document.world.kinds[0, 1] == Kind.WALL
    for keys, expected in ((["Ctrl+S"], TEXT.replace("S..", "S#.")), (["Ctrl+Z", "Ctrl+S"], TEXT)):
        app.keys(*keys)
        app.settle()
        assert app.question() is None
        assert path.read_bytes() == expected.encode()

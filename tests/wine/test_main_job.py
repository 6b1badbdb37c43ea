"""The main job in fresh processes, in the system's language and in a Chinese folder.

On Windows, and so under Wine, the window is a real one. It leaves a picture, window.png.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TABLES = ("values.csv", "q.csv", "policy.csv", "episodes.csv")


def paint_learn_and_export():
    from PySide6.QtCore import QLocale, Qt
    from PySide6.QtWidgets import QApplication

    from gridstudio.gui.shell.language import apply_language
    from gridstudio.world.grid import GridWorld
    from tests.gui.studio import Studio, wait_until

    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    application = QApplication([])
    apply_language("system")
    app = Studio(GridWorld.from_rows(*["......"] * 4, step_reward=-1, goal_reward=-1, gamma=1))
    for ink, cells in (("start", [(3, 0)]), ("goal", [(3, 5)]), ("wall", [(1, 2), (3, 2)])):
        app.ink(ink)
        app.drag(*cells)
    app.settle()
    app.window.speed.set_rate(10**5)
    app.click("run.toggle")
    wait_until(lambda: app.main and app.main.episodes >= 2000)
    app.keys("Space")
    app.settle()
    app.click("export.tables")
    app.choose_file(Path.cwd() / "表格")
    app.settle()
    app.window.grab().save("window.png")
    facts = {
        "platform": application.platformName(),
        "locale": QLocale.system().uiLanguages()[0],
        "run": app.button("run.toggle").text(),
    }
    app.close()
    print(json.dumps(facts))


@pytest.fixture
def python(tmp_path):
    """Runs Python in a Chinese folder, where the app also keeps its data."""
    folder = tmp_path / "我的 作业"
    folder.mkdir()
    environment = os.environ | {"PYTHONPATH": str(ROOT), "GRIDSTUDIO_DATA": str(folder / "数据")}
    if os.name == "nt":
        del environment["QT_QPA_PLATFORM"]

    def run(*words):
        done = subprocess.run(
            [sys.executable, *words], cwd=folder, env=environment, capture_output=True
        )
        assert (done.returncode, b"Traceback" in done.stderr) == (0, False), done.stderr
        return done.stdout.decode("utf-8")

    run.folder = folder
    return run


def test_a_maze_is_painted_learned_exported_and_made_again(python):
    facts = json.loads(python(__file__))
    print(facts)
    assert facts["run"].isascii() != facts["locale"].startswith("zh")
    again = python("-m", "gridstudio", "rerun", "表格", "--out", "再来", "--json")
    assert json.loads(again)["greedy_return"] == -11  # three up, five across and three down
    for name in TABLES:
        assert (python.folder / "再来" / name).read_bytes() == (
            python.folder / "表格" / name
        ).read_bytes()


def test_the_commands_read_and_write_chinese_names(python):
    def command(line):
        return python("-m", "gridstudio", *line.split())

    assert "q-learning" in command("list")
    command("new maze --size 7x7 --out 迷宫.toml")
    assert "精确" in command("solve 迷宫.toml --out 精确")
    command("check 迷宫.toml 精确/q.csv")
    learner = "--algorithm q-learning"
    command(f"train 迷宫.toml {learner} --episodes 50 --save 运行.gsrun --log 日志.csv")
    assert json.loads(command("train 运行.gsrun --episodes 10 --json"))["episodes"] == 60
    command(f"replay 迷宫.toml 日志.csv {learner}")
    command(f"compare 迷宫.toml {learner} --runs 3 --episodes 20 --out 比较")
    command("picture 迷宫.toml --title 价值 --out 图.png")
    command(f"worksheet 迷宫.toml {learner} --out 习题.pdf")
    for name, start in (
        ("比较/return.png", b"\x89PNG"),
        ("图.png", b"\x89PNG"),
        ("习题.pdf", b"%PDF"),
    ):
        assert (python.folder / name).read_bytes().startswith(start)


if __name__ == "__main__":
    paint_learn_and_export()

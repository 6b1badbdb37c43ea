"""The watching window, with a program on a thread at the other end of real pipes."""

import os
import pickle
import threading
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

import gridstudio
from gridstudio.api import watch_window
from gridstudio.gui.studies.watching.__main__ import Inbox
from gridstudio.gui.studies.watching.guide import WatchGuide
from gridstudio.gui.studies.watching.window import WatchWindow
from gridstudio.studies.watching.frames import Order, ProgramStatus

LEFT = Qt.MouseButton.LeftButton
WAIT = {"timeout": 60_000}


class Watched:
    """Q-learning with random actions, and its window."""

    def __init__(self, qtbot, monkeypatch, env, next_value=np.max, steps=3000, **options):
        (frames, to_window), (from_window, self._orders) = os.pipe(), os.pipe()
        pipes = {"stdin": os.fdopen(to_window, "wb", 0), "stdout": os.fdopen(from_window, "rb", 0)}
        process = SimpleNamespace(**pipes, wait=lambda: 0)
        monkeypatch.setattr(watch_window, "_start_window", lambda errors: process)
        self.q, self.steps = np.zeros((env.observation_space.n, env.action_space.n)), 0
        self._qtbot, self._process = qtbot, process
        arguments = env, next_value, steps, {"speed": 0} | options
        self.program = threading.Thread(target=self._learn, args=arguments, daemon=True)
        self.program.start()
        self._frames = os.fdopen(frames, "rb")
        subject, speed = pickle.load(self._frames)
        self.window, self._inbox = WatchWindow(subject, self._send, speed), Inbox()
        qtbot.addWidget(self.window)
        self._inbox.arrived.connect(self.window.receive)
        self._reader = threading.Thread(target=self._inbox.read, args=(self._frames,), daemon=True)
        self._reader.start()
        self.window.resize(1366, 698)
        with qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        self._send(Order.READY, 0)
        qtbot.waitUntil(lambda: self.window.frame is not None, **WAIT)

    def _send(self, order, number):
        if self._orders:
            os.write(self._orders, f"{order.value} {number}\n".encode())

    def _learn(self, env, next_value, steps, options):
        q, rng = self.q, np.random.default_rng(0)
        env = gridstudio.watch(env, q=q, expect="q-learning", alpha=0.5, gamma=0.9, **options)
        s, _ = env.reset(seed=0)
        for a in rng.integers(q.shape[1], size=steps):
            s2, r, ended, cut, _ = env.step(a)
            q[s, a] += 0.5 * (r + 0.9 * next_value(q[s2]) * (not ended) - q[s, a])
            self.steps, self.state = self.steps + 1, s2
            s = env.reset()[0] if ended or cut else s2
        env.close()

    def click(self, action):
        self._qtbot.mouseClick(self.window.controls.widgetForAction(action), LEFT)

    def wait(self, holds):
        self._qtbot.waitUntil(lambda: bool(holds()), **WAIT)

    def wait_held(self, status=ProgramStatus.HELD, after=-1):
        self.wait(lambda: self.window.frame.status is status and self.window.frame.steps > after)
        assert self.window.frame.steps == self.steps

    def leave(self):
        """As when the window's process ends."""
        if self._orders:
            self._orders = os.close(self._orders)
        self.program.join(60)
        self._process.stdin.close()
        self._reader.join(60)
        self._frames.close()
        self.window.close()


@pytest.fixture
def watched(qtbot, monkeypatch):
    made = []

    def open_(*arguments, **options):
        made.append(Watched(qtbot, monkeypatch, *arguments, **options))
        return made[-1]

    yield open_
    for each in made:
        each.leave()


def test_step_episode_run_and_pause_hold_the_program(watched, qtbot):
    each = watched(gymnasium.make("FrozenLake-v1"), steps=5000)
    window, controls = each.window, each.window.controls
    assert (each.steps, controls.toggle.text()) == (0, "Run")
    each.click(controls.step)
    each.wait_held(after=0)
    qtbot.keyClick(window, Qt.Key.Key_Period)
    each.wait_held(after=1)
    assert each.steps == 2
    assert window.heatmaps.values.snapshot.agent == each.state
    assert window.card.calculation.text().startswith("Q(S,A) ← Q(S,A) + α")
    episodes = window.frame.episodes
    each.click(controls.episode)
    each.wait_held(after=2)
    assert window.frame.episodes == episodes + 1
    assert "The episode ends." in window.card.story.text()
    assert window.plot.charts
    held_at = each.steps
    qtbot.keyClick(window, Qt.Key.Key_Space)
    each.wait(lambda: window.frame.steps > held_at)
    each.click(controls.toggle)
    each.wait_held(after=held_at)
    qtbot.keyClick(controls.slider, Qt.Key.Key_End)
    each.click(controls.toggle)
    each.wait_held(ProgramStatus.CLOSED)
    assert each.steps == 5000
    assert "None is wrong" in window.card.verdict.text()
    # Gymnasium's left, down, right and up, as our up, right, down and left.
    assert np.array_equal(window.heatmaps.q.snapshot.tables.q[3, 2], each.q[14, ::-1])
    each.wait(lambda: window.heatmaps.exact_values.snapshot)
    exact = gridstudio.solve(gridstudio.load("frozen-lake-4x4", gamma=0.9))
    assert window.heatmaps.exact_q.snapshot.tables.q == pytest.approx(exact.q)


def test_it_stops_at_the_first_wrong_update_and_then_finds_the_cause(watched, qtbot):
    each = watched(gymnasium.make("CliffWalking-v1"), np.min, 20_000, speed=1e6)
    window, card = each.window, each.window.card
    each.wait_held(ProgramStatus.STOPPED)
    each.wait(card.wrong.isVisible)
    assert window.difference.step == each.steps
    assert each.q[window.difference.state, window.difference.action] == window.difference.theirs
    assert "max Q(S′,·)" in card.ours.text()
    assert "implies a target" in card.theirs.text()
    assert not card.cause.isVisible()
    qtbot.mouseClick(card.search, LEFT)
    each.wait(lambda: "min stands for max" in card.cause.text())
    each.wait_held()
    assert not card.search.isVisible()
    assert each.steps < 20_000
    each.leave()
    assert each.steps == 20_000


def test_taxi_is_shown_at_the_passenger_and_destination_of_the_moment(watched, qtbot):
    env = gymnasium.make("Taxi-v4")
    each = watched(env, steps=50)
    heatmaps, taxi = each.window.heatmaps, env.unwrapped
    each.click(each.window.controls.step)
    each.wait_held(after=0)
    _, _, passenger, destination = taxi.decode(each.state)
    assert heatmaps.values.snapshot.agent == each.state
    assert heatmaps.values.plot().fixed == heatmaps.exact_q.plot().fixed == (passenger, destination)
    each.wait(lambda: heatmaps.exact_values.snapshot)
    exact = gridstudio.solve(gridstudio.from_env(taxi, gamma=0.9, check=False)).values
    states = [[taxi.encode(r, c, passenger, destination) for c in range(5)] for r in range(5)]
    assert heatmaps.exact_values.plot().states.tolist() == states
    assert heatmaps.exact_values.snapshot.tables.values == pytest.approx(exact)
    image, geometry = heatmaps.exact_values.grab().toImage(), heatmaps.exact_values.plot().lattice
    for r, c in np.ndindex(5, 4):
        blocked = taxi.decode(taxi.P[states[r][c]][2][0][1])[1] == c
        edge = geometry.rect(r, c)
        colour = image.pixelColor(QPoint(round(edge.right()), round(edge.center().y())))
        assert (colour.name() == "#1d2433") == blocked


@pytest.mark.parametrize("world", ["flower-quest", "table"])
def test_our_own_worlds_and_plain_tables_are_drawn_too(watched, world):
    lake = gridstudio.load("gym:FrozenLake-v1") if world == "table" else world
    each = watched(gridstudio.make_env(lake), steps=400, speed=1e6)
    each.wait_held(ProgramStatus.CLOSED)
    heatmaps = each.window.heatmaps
    each.wait(lambda: heatmaps.exact_q.snapshot)
    shown = heatmaps.q.snapshot.tables
    first = heatmaps.layer * shown.playing.size
    theirs = each.q[first : first + shown.playing.size][shown.playing.ravel()]
    assert np.array_equal(shown.q[shown.playing], theirs)
    assert not each.window.grab().isNull()


def test_the_study_menu_gives_the_lines_to_paste(studio, qtbot):
    window = studio().window
    qtbot.keyClick(
        window, "p", Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    )
    guide = QApplication.activeModalWidget()
    assert isinstance(guide, WatchGuide)
    qtbot.mouseClick(guide.copy, LEFT)
    names = {"env": gymnasium.make("FrozenLake-v1"), "Q": np.zeros((16, 4))}
    exec(QGuiApplication.clipboard().text().replace("0.99)", "0.99, show=False)"), names)
    assert names["env"].difference is None
    names["env"].close()

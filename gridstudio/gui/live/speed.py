"""The speed of learning: chosen by the user, or slow at first and then gathering pace."""

import math
import time

from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.session import Session
from gridstudio.gui.widgets.speed_slider import RATES, SpeedSlider
from gridstudio.runs.live.frames import RunFrame
from gridstudio.runs.live.worker import UNTHROTTLED

_SLOWEST_AUTOMATIC = 30
_SECONDS_TO_GROW, _SECONDS_TO_GROW_ONCE_LEARNED = 3.5, 100  # by a factor of e
_COUNTED_SECONDS = 1.0
_NOTICEABLE = 0.15  # the share by which the counter may differ from the speed on show


def automatic_rate(steps: int, states: int, learned: bool = False) -> float:
    """Return the speed for a run that has made so many steps, in a world of so many states.

    Early steps are slow enough to see value flow back from the goal. Later ones change less.
    Once it has `learned`, more haste would only squeeze the learning out of the plot.
    """
    seconds = _SECONDS_TO_GROW_ONCE_LEARNED if learned else _SECONDS_TO_GROW
    wanted = min(_SLOWEST_AUTOMATIC + states / 20 + steps / seconds, 200 * states)
    if wanted > 10 * RATES[-2]:
        return UNTHROTTLED
    return min(RATES[:-1], key=lambda rate: abs(math.log(rate / max(wanted, 1))))


class SpeedControl(SpeedSlider):
    """Sets the worker's speed, and shows the speed that it really has."""

    def __init__(self, session: Session, analysis: Analysis) -> None:
        super().__init__()
        self._session, self._analysis = session, analysis
        self._learned_at: tuple[object, int] = (None, 0)  # the run's settings then, and its step
        self._counted_from: tuple[float, int] | None = None  # a time and its steps
        self.slider.valueChanged.connect(self._apply)
        self.automatic.toggled.connect(self._follow)
        session.changed.connect(self._apply)
        session.frame_ready.connect(self._follow)
        self.reset()

    def reset(self) -> None:
        self.slider.setValue(RATES.index(_SLOWEST_AUTOMATIC))
        self.automatic.setChecked(True)

    def nudge(self, notches: int) -> None:
        self.set_rate(RATES[min(max(self.slider.value() + notches, 0), len(RATES) - 1)])

    def take_over(self, closed: "SpeedControl") -> None:
        self.set_rate(closed.rate)
        self.automatic.setChecked(closed.automatic.isChecked())

    def _follow(self) -> None:
        if not (main := self._session.main):
            return
        if self.automatic.isChecked() and not self.slider.isSliderDown():
            # Until an episode ends there is little to see, so that time passes twice as fast.
            steps = main.steps if main.episodes else 2 * main.steps
            rate = automatic_rate(steps, main.compiled.mdp.states, self._has_learned(main))
            self.slider.setValue(RATES.index(rate))
        if self._session.running:
            self._count(main.steps)

    def _has_learned(self, main: RunFrame) -> bool:
        """Whether it has been seen to have learned, since its last change. A lapse is no matter."""
        config, step = self._learned_at
        if config is main.config and step <= main.steps:
            return True
        assessment = self._analysis.assessment
        alone = main.algorithm.moves and len(self._session.setups) == 1
        learned = bool(alone and assessment and assessment.standing.solved)
        self._learned_at = (main.config if learned else None), main.steps
        return learned

    def _count(self, steps: int) -> None:
        """Show the counter's own speed, if the learner is slower or faster than the slider."""
        now = time.monotonic()
        began, before = self._counted_from = self._counted_from or (now, steps)
        # A slow run needs longer before its whole steps make a speed.
        if now - began < max(_COUNTED_SECONDS, 10 / self.rate):
            return
        counted = (steps - before) / (now - began)
        agrees = abs(counted / self.rate - 1) < _NOTICEABLE
        self._show(self.rate if agrees else float(f"{counted:.2g}"))
        self._counted_from = now, steps

    def _apply(self) -> None:
        self._session.worker.rate = rate = self.rate
        self._counted_from = None
        self._show(rate)
        self.tell_glide(self._session.running)

    def _show(self, rate: float) -> None:
        self.show_rate(rate, self._session.setups[0].algorithm.moves)

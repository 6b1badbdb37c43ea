"""Starting and ending a race between learners."""

from collections.abc import Callable

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.limits import MAX_RACERS
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Family
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import suggested_setup, switched
from gridstudio.gui.live.speed import SpeedControl
from gridstudio.gui.shell.commands import Command

_RIVALS = ("sarsa", "q-learning", "expected-sarsa", "dyna-q")
_BANDIT_RIVALS = ("sample-average", "ucb", "thompson", "gradient-bandit")


def race_commands(
    session: Session, speed: SpeedControl, confirm_discard: Callable[[Callable[[], object]], None]
) -> list[Command]:
    def race_on_the_cliff() -> None:
        world = load_preset("cliff-walking")
        session.document.open(world)
        session.reset([suggested_setup(world, ALGORITHMS[name]) for name in _RIVALS[:2]])
        speed.reset()
        session.start()

    def add_rival() -> None:
        setups = session.setups
        rivals = _BANDIT_RIVALS if setups[0].algorithm.family is Family.BANDIT else _RIVALS
        name = next(name for name in rivals if all(each.algorithm.name != name for each in setups))
        session.reset([*setups, switched(setups[0], ALGORITHMS[name], session.document.world)])

    return [
        Command(
            "race.cliff",
            tr("Sarsa against Q-learning on the cliff"),
            tr("The classic race: one learns the safe route, the other the shortest."),
            "Ctrl+Alt+K",
            lambda: confirm_discard(race_on_the_cliff),
            "flag-checkered",
        ),
        Command(
            "race.add",
            tr("Add a rival on this world"),
            tr("Up to four learners go side by side, in step. The run begins again."),
            "Ctrl+K",
            add_rival,
            "account-plus-outline",
            lambda: len(session.setups) < MAX_RACERS,
        ),
        Command(
            "race.end",
            tr("End the race"),
            tr("Keep only the first learner."),
            "Ctrl+Shift+K",
            lambda: session.reset(session.setups[:1]),
            "account-outline",
            lambda: len(session.setups) > 1,
        ),
    ]

"""Starting and ending a race between learners."""

from collections.abc import Callable
from dataclasses import replace

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.limits import MAX_RACERS
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Family
from gridstudio.engine.approximation.representation import TABULAR
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import changed, suggested_setup, switched
from gridstudio.gui.live.speed import SpeedControl
from gridstudio.gui.shell.commands import Command
from gridstudio.runs.live.setup import Setup
from gridstudio.world.edits import World

_RIVALS = ("sarsa", "q-learning", "expected-sarsa", "dyna-q")
_BANDIT_RIVALS = ("sample-average", "ucb", "thompson", "gradient-bandit")


def _with_table(setup: Setup, world: World) -> Setup:
    """Return the same learner with a table, which is what shared weights are first held against."""
    if not setup.algorithm.accepts("features"):
        setup = switched(setup, ALGORITHMS["q-learning"], world)
    table = changed(setup.algorithm, setup.parameters, {"features": TABULAR})
    return replace(setup, parameters=table)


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
        first, kept = setups[0], [e.algorithm.representation(e.parameters) for e in setups]
        if not any(each.is_table for each in kept):
            session.reset([*setups, _with_table(first, session.document.world)])
            return
        rivals = _BANDIT_RIVALS if first.algorithm.family is Family.BANDIT else _RIVALS
        name = next(name for name in rivals if all(each.algorithm.name != name for each in setups))
        session.reset([*setups, switched(first, ALGORITHMS[name], session.document.world)])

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

from contextlib import suppress

import numpy as np
import pytest

from gridstudio.core.errors import InputError
from gridstudio.mdp.exact import evaluate
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.breakpoints import BreakpointRunner, Breakpoints
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.events import EditWorld
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.world.cells import Kind
from gridstudio.world.edits import Replace
from gridstudio.world.grid import GridWorld
from tests.algorithms.samples import (
    accepted,
    each_algorithm,
    each_walker,
    everything,
    grid,
    meadow,
    paint,
    preset,
    random_change,
    run_to,
    variants,
    worked_out,
)

YARD = CompiledWorld.of(grid("S..", ".#.", "..G", gamma=0.9))


class Slow(Pace):
    """Says that each piece took ages, so that checkpoints are many whatever the machine."""

    def __init__(self, ticks):
        self.ticks, self.took = ticks, 10.0

    def learn(self, ticks, seconds):
        pass

    def expect(self, tick_seconds):
        pass


def play(history, tick, pace):
    """The ticks at which it stopped on the way."""
    until, stops = Until(ticks=tick), []
    while not history.run.reached(until):
        if history.work(until, pace):
            stops.append(history.run.ticks)
    return stops


def brief_run(name, world=YARD):
    return Run(world, name, variants(name)[0])


def stops_at(name, ticks=300, **breakpoints):
    history = History(brief_run(name))
    history.set_breakpoints(Breakpoints(**breakpoints))
    stops = play(history, ticks, Pace(1))
    assert everything(history.run) == everything(run_to(brief_run(name), ticks))
    return stops


def each_tick(name, ticks=300):
    run = brief_run(name)
    while not run.reached(Until(ticks=ticks)):
        run.advance(ticks=1)
        yield run


def changes(name, read):
    """The ticks after which `read` gives something new."""
    found, before = [], read(brief_run(name))
    for run in each_tick(name):
        if (now := read(run)) != before:
            found.append(run.ticks)
        before = now
    return found


def entries_of(state):
    def read(run):
        tables = run.learner.tables
        kept = [name for name in ("q", "values", "preferences", "chances") if name in tables]
        return [run.learner.rows_of(name)[state].tolist() for name in kept]

    return read


@each_algorithm
def test_seeking_to_a_tick_gives_what_was_there(name):
    rng, history = np.random.default_rng(1), History(brief_run(name, meadow()))
    run, seen = history.run, {}
    for _ in range(20):
        seen[run.ticks] = everything(run), run.world, run.parameters
        play(history, run.ticks + int(rng.integers(1, 40)), Slow(13))
        if rng.random() < 0.5:
            with suppress(InputError):
                history.change(random_change(run, rng))
    seen[run.ticks] = everything(run), run.world, run.parameters
    for tick in rng.permutation(list(seen)).tolist():
        history.seek(tick)
        assert (everything(run), run.world, run.parameters) == seen[tick]


@each_algorithm
def test_a_change_in_the_past_replaces_the_future(name):
    history, wall = History(brief_run(name)), EditWorld((paint(0, 2, Kind.WALL),))
    play(history, 6, Slow(2))
    history.change(EditWorld((paint(1, 0, Kind.PIT),)))
    play(history, 200, Slow(13))
    history.seek(3)
    history.change(wall)
    assert history.furthest == 3
    play(history, 200, Slow(13))
    history.seek(150)
    straight = run_to(brief_run(name), 3)
    straight.change(wall)
    assert everything(history.run) == everything(run_to(straight, 150))


@pytest.mark.parametrize("budget", [0, 200_000])
def test_history_keeps_its_budget_and_can_still_seek(budget):
    history = History(Run(preset("garden"), "sarsa"), budget)
    for tick in range(1000, 60_000, 1000):
        play(history, tick, Slow(1000))
        assert history.bytes <= budget
    assert history.bytes >= budget / 2
    history.seek(33_333)
    assert history.bytes <= budget
    assert everything(history.run) == everything(run_to(Run(preset("garden"), "sarsa"), 33_333))


@each_walker
def test_it_stops_when_the_agent_enters_a_cell(name):
    runs = each_tick(name)
    entering = [
        r.ticks for r in runs if r.learner.moved_at == r.ticks and r.learner.next_state == 1
    ]
    assert stops_at(name, cells=(1,)) == entering != []


def test_a_watched_cell_is_watched_in_every_flower_layer():
    history = History(Run(grid("S*.G"), "q-learning"))
    history.set_breakpoints(Breakpoints(cells=(2,)))
    first = play(history, 100, Pace(1))[0]
    history.seek(first)
    assert history.run.learner.next_state == 4 + 2


@each_algorithm
def test_it_stops_when_an_episode_ends(name):
    assert stops_at(name, episode_end=True) == changes(name, lambda run: run.episodes) != []


@each_algorithm
def test_it_stops_when_an_entry_changes_and_can_say_when_that_last_was(name):
    changed = changes(name, entries_of(5))
    assert stops_at(name, entry=(5, None)) == changed != []
    history = History(brief_run(name))
    play(history, 300, Slow(40))
    assert history.last_change((5, None)) == changed[-1]
    assert history.last_change((4, None)) is None
    history.seek(changed[-1] - 1)
    assert history.last_change((5, None)) == [None, *changed][-2]


def test_an_entry_that_the_world_no_longer_has_has_no_past():
    history = History(brief_run("q-learning"))
    play(history, 50, Slow(40))
    mdp = history.run.mdp
    assert [len(each) for each in history.value_over_time(mdp.states)] == [0, 0]
    assert history.last_change((mdp.states, None)) is history.last_change((0, mdp.actions)) is None


def test_one_action_can_be_watched_alone():
    changed = changes("q-lambda", lambda run: run.learner.q[0, 2])
    assert stops_at("q-lambda", entry=(0, 2)) == changed != changes("q-lambda", entries_of(0))


@pytest.mark.parametrize("name", ["td0", "sarsa", "double-q", "mc-control", "dyna-q", "td-lambda"])
def test_it_stops_at_a_large_error(name):
    def error(run):
        """As the explanation has it: δ, or what is inside the update's brackets."""
        lines = explain(run).lines
        if lines[0].result.symbol == "δ":
            return lines[0].result.value
        _, _, rate, _, *bracket = lines[-1].expression
        return worked_out(lines[-1]._replace(expression=bracket)) if rate.value else 0

    runs = each_tick(name)
    large = [r.ticks for r in runs if r.learner.updated_at == r.ticks and abs(error(r)) > 4]
    assert stops_at(name, error_above=4) == large != []


@pytest.mark.parametrize("gamma", [0.9, 1])
@pytest.mark.parametrize(
    "name",
    [
        *("q-learning", "sarsa-lambda", "double-q", "dyna-q", "actor-critic", "rtdp"),
        *("value-iteration", "policy-iteration", "shortest-path"),
    ],
)
def test_it_stops_when_the_greedy_route_first_becomes_optimal(name, gamma):
    compiled = CompiledWorld.of(grid("S.H", "..G", gamma=gamma))
    settings = accepted(name, alpha=0.5, planning_steps=2, evaluation_sweeps=3)
    history, run = History(Run(compiled, name, settings)), Run(compiled, name, settings)
    history.set_breakpoints(Breakpoints(optimal_route=True))
    best = compiled.optimum().start_value
    while (evaluate(run.mdp, views.greedy_policy(run)).start_value or 0) < best - 1e-9:
        run.advance(ticks=1)
    assert play(history, run.ticks + 20, Pace(1))[0] == run.ticks


def test_a_value_over_time_is_what_the_run_showed():
    history = History(brief_run("q-learning"))
    play(history, 400, Slow(10))
    steps, values = history.value_over_time(0)
    assert (steps[0], steps[-1]) == (0, 400)
    run = brief_run("q-learning")
    assert values.tolist() == [run_to(run, int(step)).learner.q[0].max() for step in steps]


@pytest.mark.parametrize("edit", ["flower", "resize"])
def test_an_entry_keeps_its_past_when_an_edit_renumbers_it(edit):
    history = History(Run(GridWorld.from_rows("....", "S..G"), "q-learning"))
    history.run.advance(200)
    changed_at = history.last_change((4, 1))
    rows, shift, state = (
        (("*...", "S..G"), 0, 4) if edit == "flower" else ((".....", ".S..G"), 1, 6)
    )
    history.change(EditWorld((Replace(GridWorld.from_rows(*rows), (0, shift)),)))
    assert history.last_change((state, 1)) == changed_at
    steps, values = history.value_over_time(state)
    assert (steps[0], values[0], steps[-1]) == (0, 0, 200)


@pytest.mark.parametrize("rows", [("....", "SCCG"), ("....", ".CCG")])
def test_a_watched_cliff_stops_on_the_first_fall_off_it(rows):
    world, pace = GridWorld.from_rows(*rows), Pace(0.01)
    stepped = Run(world, "q-learning")
    while "fell off the cliff at (1,2)" not in " ".join(explain(stepped).story):
        stepped.advance(1)
    run = Run(world, "q-learning")
    watcher = BreakpointRunner(run, Breakpoints(cells=(6,)))
    while not watcher.work(Until(), pace):
        assert run.steps < stepped.steps
    assert run.steps == stepped.steps

"""Each kind of stall gets its own cause and evidence, and what advice promises comes true."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.progress import Cancelled, no_progress
from gridstudio.runs.run import Run
from gridstudio.studies.advice import advice as advising
from gridstudio.studies.advice import remedies, search, trials
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.stalling import has_stalled, patience
from gridstudio.studies.advice.standing import Reading, yardstick_for
from gridstudio.studies.advice.verdict import verdict_on
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld

DRAWN = Path(__file__).with_name("drawn_maze.toml")
grid = GridWorld.from_rows
UNSEEN_SEEDS = range(5000, 5010)


@pytest.fixture
def thrifty(monkeypatch):
    """A tenth of the budget, for tests that are not about how much can be found."""
    for name in ("ROUND", "EXTRA", "FRESH"):
        monkeypatch.setattr(search, name, getattr(search, name) // 10)
    monkeypatch.setattr(advising, "LOOK_AHEAD", advising.LOOK_AHEAD // 10)


def share_optimal(world, trial, within=1e-6):
    """Repeat a trial with `train`, on seeds that advice never used."""
    algorithm, steps, parameters = trial["algorithm"], trial["steps"], trial["parameters"]
    world = world.copy() if isinstance(world, GridWorld) else gridstudio.load(world)
    world.rules = world.rules.changed(**trial["rules"])
    runs = [gridstudio.train(world, algorithm, None, steps, n, **parameters) for n in UNSEEN_SEEDS]
    return np.mean([(run.greedy_return or -np.inf) >= run.optimal_value - within for run in runs])


def test_a_young_run_only_needs_longer_and_about_that_long():
    tuned = gridstudio.tune(DRAWN, "q-learning", 60_000)
    assert tuned.causes == ["needs-longer", "greedy-route-loops"]
    longer = next(each for each in tuned.trials if each["title"] == "The same, for longer")
    assert share_optimal(DRAWN, longer) >= 0.8
    assert share_optimal(DRAWN, {**longer, "steps": longer["steps"] // 2}) <= 0.2
    assert tuned.solved >= 0.9
    assert share_optimal(DRAWN, {**longer, "steps": 60_000, "parameters": tuned.parameters}) >= 0.8


def test_a_goal_that_was_never_reached_marks_where_the_agent_has_not_been(thrifty):
    world = grid("S" + "." * 40 + "G", step_reward=0, gamma=0.99)
    tuned = gridstudio.tune(world, "q-learning", 200)
    assert "goal-never-reached" in tuned.causes
    visits = gridstudio.train(world, "q-learning", steps=200).run.agent.visits.sum(axis=1)
    assert tuned.cells == [(0, col) for col in np.flatnonzero(visits == 0)]


def test_a_cap_that_is_shorter_than_the_way():
    world = grid("S" + "." * 10 + "G")
    tuned = gridstudio.tune(world, "sarsa", 20_000, step_cap=8)
    assert tuned.causes == ["step-cap-too-short", "goal-never-reached", "hits-step-cap"]
    assert tuned.cells == [(0, 9), (0, 10), (0, 11)]
    assert (tuned.parameters["step_cap"], tuned.solved) == (0, 1)


def test_the_marked_loop_is_one(thrifty):
    tuned = gridstudio.tune("cliff-walking", "q-learning", 3000)
    assert tuned.causes == ["needs-longer", "greedy-route-loops"]
    run = gridstudio.train("cliff-walking", "q-learning", steps=3000).run
    loop = [row * 12 + col for row, col in tuned.cells]
    onward = run.mdp.next_state.reshape(-1, 4)[loop, run.learner.q[loop].argmax(axis=1)]
    assert loop
    assert set(onward) <= set(loop)


def test_alpha_too_large_for_the_noise():
    tuned = gridstudio.tune("frozen-lake-4x4", "q-learning", 200_000, alpha=0.9)
    assert tuned.causes[0] == "alpha-too-large"
    assert tuned.cells
    assert tuned.solved >= 0.9
    assert share_optimal("frozen-lake-4x4", tuned.trials[0], within=0.05 * 0.542) >= 0.8


def test_alpha_too_large_for_a_predictor():
    tuned = gridstudio.tune("random-walk", "td0", 5000, alpha=0.8)
    assert tuned.causes[0] == "alpha-too-large"
    values = gridstudio.train("random-walk", "td0", steps=5000, seed=77, **tuned.parameters).values
    assert values.ravel()[1:6] == pytest.approx(np.arange(1, 6) / 6, abs=0.12)


def test_a_large_alpha_is_not_blamed_where_there_is_no_noise(thrifty):
    assert "alpha-too-large" not in gridstudio.tune(DRAWN, "q-learning", 20_000, alpha=1).causes


def test_alpha_too_small(thrifty):
    tuned = gridstudio.tune("cliff-walking", "q-learning", 30_000, alpha=0.001)
    assert (tuned.causes[0], tuned.solved) == ("alpha-too-small", 1)


def test_epsilon_too_small():
    tuned = gridstudio.tune("dyna-maze", "q-learning", 50_000, epsilon=0)
    assert tuned.causes == ["epsilon-too-small", "not-the-best"]
    assert "ε = 0 is too small" in tuned.advice
    assert share_optimal("dyna-maze", tuned.trials[0]) >= 0.8


def test_gamma_makes_a_far_goal_too_faint_to_learn():
    tuned = gridstudio.tune(grid("S" + "." * 60 + "G", gamma=0.5), "q-learning", 50_000)
    assert tuned.causes[0] == "gamma-hides-goal"
    # From column 54 the goal's reward counts 0.5 ** 6, which is over 1%.
    assert tuned.cells == [(0, col) for col in range(54)]
    assert (tuned.trials[0]["rules"], tuned.trials[0]["solved"]) == ({"gamma": 0.99}, 1)
    assert "gamma" not in tuned.parameters


def test_gamma_makes_a_near_crumb_beat_a_far_goal():
    rules = {"gamma": 0.7, "step_reward": 0, "pit_reward": 1, "goal_reward": 100}
    world = grid("H..S" + "." * 25 + "G", **rules)
    tuned = gridstudio.tune(world, "q-learning", 20_000)
    assert tuned.causes == ["gamma-hides-goal"]
    assert share_optimal(world, tuned.trials[0]) >= 0.8


def test_gamma_makes_a_near_goal_beat_a_richer_one():
    tuned = gridstudio.tune(gridstudio.load("discount-grid", gamma=0.3), "value-iteration", 10**5)
    assert (tuned.causes, tuned.cells) == (["gamma-hides-goal", "learned"], [(2, 4)])


@pytest.mark.parametrize(
    ("world", "cause", "remedy"),
    [
        (grid("S.#.G"), "goal-out-of-reach", "Open 1 wall"),
        (grid("S.#.G", gamma=0.9), "goal-out-of-reach", "Open 1 wall"),
        (grid("S..."), "goal-out-of-reach", "Put a goal at (0,3)"),
        (grid("S.*G", flowers="regrow"), "no-finite-values", "Set γ to 0.95"),
        (grid("S*..G", flowers="regrow", gamma=0.95), "goal-not-worth-it", "Let each flower"),
        (grid("H.S" + "." * 30 + "G"), "goal-not-worth-it", "Set the pit's reward to −100"),
    ],
)
@pytest.mark.parametrize("algorithm", ["q-learning", "value-iteration"])
def test_a_world_that_no_learner_could_overcome(world, cause, remedy, algorithm):
    tuned = gridstudio.tune(world, algorithm, 3000)
    assert tuned.causes == [cause]
    assert any(each["title"].startswith(remedy) and each["solved"] >= 0.8 for each in tuned.trials)


@pytest.mark.parametrize(
    ("algorithm", "weakness"),
    [
        ("mc-control", "only when an episode is over"),
        ("reinforce", "only when an episode is over"),
        ("off-policy-mc", "back to the last move that was not greedy"),
    ],
)
def test_where_no_setting_works_another_method_is_offered(algorithm, weakness):
    tuned = gridstudio.tune(DRAWN, algorithm, 200_000)
    assert (tuned.causes[0], tuned.solved) == ("method-struggles", 0)
    assert weakness in tuned.advice
    assert tuned.trials[0]["algorithm"] == "q-learning"
    assert share_optimal(DRAWN, tuned.trials[0]) >= 0.8


def test_a_method_is_not_blamed_for_the_settings_that_made_it_overflow():
    wild = {"alpha": 1, "trace": "accumulating", "lambda_": 1}
    tuned = gridstudio.tune("cliff-walking", "sarsa-lambda", 30_000, **wild)
    assert tuned.causes == ["settings", "halted"]
    assert tuned.solved > 0.5


def test_sarsas_safer_route_is_no_fault(thrifty):
    tuned = gridstudio.tune("cliff-walking", "expected-sarsa", 100_000, alpha=0.5)
    assert tuned.causes == ["learned"]
    assert "safer route" in tuned.advice


def test_a_planner_that_stops_too_soon():
    tuned = gridstudio.tune("frozen-lake-8x8", "value-iteration", 10**5, theta=0.05)
    assert "θ = 0.05" in tuned.advice
    assert (tuned.parameters["theta"], tuned.solved) == (1e-9, 1)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm_gets_advice_that_train_can_follow(name, thrifty):
    world = grid("S..", ".#.", "..G", gamma=0.9)
    tuned = gridstudio.tune(world, name, 20)
    assert tuned.advice
    assert not {"goal-out-of-reach", "goal-not-worth-it", "gamma-hides-goal"} & {*tuned.causes}
    assert (
        gridstudio.train(world, name, steps=20, **tuned.parameters).parameters == tuned.parameters
    )


@pytest.mark.parametrize("world", ["braised-pork", "teleport-5x5", "blocking-maze"])
def test_tables_endless_tasks_and_changing_worlds(world):
    tuned = gridstudio.tune(world, "q-learning", 30_000)
    assert tuned.solved >= 0.7
    assert world == "blocking-maze" or not {"hits-step-cap", "goal-never-reached"} & {*tuned.causes}


def test_the_winner_is_judged_on_seeds_that_did_not_choose_it(monkeypatch, thrifty):
    used, real = {True: set(), False: set()}, trials.schedule_runs

    def spy(results, *arguments, **options):
        plan = results.plan
        used[plan.seed >= 1000] |= {*range(plan.seed, plan.seed + plan.variants[0].runs)}
        real(results, *arguments, **options)

    monkeypatch.setattr(trials, "schedule_runs", spy)
    tuned = gridstudio.tune("dyna-maze", "q-learning", 20_000, epsilon=0)
    assert tuned.seeds == len(used[True]) > 0
    assert used[False]
    assert not used[True] & {0, *used[False]}


def test_it_can_be_cancelled_in_the_middle_of_the_trials():
    run, grown = Run(gridstudio.load(DRAWN), "mc-control"), []
    run.advance(100_000)

    def progress(share):
        if grown and grown[-1].trials:
            raise Cancelled

    with pytest.raises(Cancelled):
        advising.advise(Observation.of(run), progress, grown.append)
    assert grown[0].symptoms
    assert not grown[0].trials


def judged(run):
    yardstick = yardstick_for(run.compiled, run.algorithm, run.config, no_progress)
    standing = yardstick.measure(Reading.of(run), no_progress)
    words = verdict_on(yardstick, Reading.of(run), standing, no_progress).words
    return standing, words, has_stalled(Observation.of(run), yardstick, no_progress)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.sampled_from(["empty", "maze", "rooms", "caves", "obstacles"]), st.integers(0, 10**6))
def test_a_run_that_learns_well_is_never_called_stalled(kind, seed):
    run = Run(generate(kind, 15, 15, seed), "q-learning", {"alpha": 0.5}, seed)
    run.advance(patience(run.mdp))
    while run.steps < 100_000:
        assert not judged(run)[2]
        run.advance(run.steps)
    assert judged(run)[1] == "it has found a best route"


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.text(".....#H*C", min_size=10, max_size=10), st.integers(1, 3000), st.data())
def test_what_it_says_of_any_small_world_is_true(cells, steps, data):
    rules = {
        "gamma": data.draw(st.sampled_from([0.5, 0.9, 1])),
        "slip": data.draw(st.sampled_from([0, 0.2])),
        "step_reward": data.draw(st.sampled_from([-1, 0])),
    }
    world = grid("S" + cells[:3], cells[3:7], cells[7:] + "G", **rules)
    trained = gridstudio.train(world, "q-learning", steps=steps)
    advice = advising.advise(Observation.of(trained.run), may_run=False)
    causes = {each.cause for each in advice.findings}
    assert ("goal-out-of-reach" in causes) == (trained.shortest_path is None)
    if "goal-never-reached" in causes:
        walker = Run(world, "q-learning")
        for _ in range(steps):
            walker.advance(1)
            assert not walker.mdp.goal[walker.agent.next_state]
    if "learned" in causes:
        assert trained.greedy_return == pytest.approx(trained.optimal_value, rel=0.05, abs=1)
    if "greedy-route-loops" in causes and rules["gamma"] == 1 and rules["step_reward"]:
        assert trained.greedy_return is None


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([1, 1, 0, 0, 0, 0], "it has found a best route"),
        ([2, 1, 0, 1, 0, 0], "its route is 2 steps longer than the best"),
        ([1, 3, 0, 0, 0, 0], "its greedy route loops just now"),
        (None, "it has no greedy route yet"),
    ],
)
def test_the_verdict_on_a_route(actions, words):
    run = Run(grid("S.G", "..."), "q-learning")
    if actions:
        run.learner.q[np.arange(6), actions] = 1
    assert judged(run)[1] == words


def test_the_verdict_on_a_predictor():
    run = Run(gridstudio.load("random-walk"), "td0")
    run.advance(1000)
    run.learner.values[1:6] = 1.25 * np.arange(1, 6) / 6
    assert judged(run)[1] == "its values are 25% off the exact ones"


def test_a_mixture_of_remedies_names_no_setting_that_it_overrides():
    run = Run(gridstudio.solve("forest").compiled, ALGORITHMS["q-learning"])
    seen = Observation.of(run)
    yardstick = yardstick_for(seen.compiled, seen.algorithm, seen.config, no_progress)
    settings = remedies.other_settings(seen, yardstick)
    mixtures = [
        mixture
        for best in settings
        for mixture in remedies.mixtures(remedies.unchanged(seen), best, settings)
    ]
    assert any("α falling" in each.title for each in mixtures)
    assert all(each.title.count("α") <= 1 for each in mixtures)


def test_a_world_without_a_map_is_not_said_to_have_a_route(thrifty):
    tuned = gridstudio.tune("bandit-10", "sample-average", 200, epsilon=0)
    assert tuned.causes == ["epsilon-too-small", "not-the-best"]
    assert "route" not in tuned.advice

"""Each mistake is named, or else left unnamed. None is taken for another."""

import gymnasium
import numpy as np
import pytest

import gridstudio
from tests.studies.watching.learner import ALPHA as A
from tests.studies.watching.learner import GAMMA as G
from tests.studies.watching.learner import expected_sarsa, future, q_learning, run, sarsa, toward

WORLDS = ("cliff", "lake", "taxi")


def best(x):
    return future(x, max(x.row2))


UPDATES = {
    "argmax": lambda x: toward(x, x.r + future(x, np.argmax(x.row2))),
    "worst-action": lambda x: toward(x, x.r + future(x, min(x.row2))),
    "largest-key": lambda x: toward(x, x.r + future(x, max(dict(enumerate(x.row2))))),
    "taken-action": sarsa,
    "expected-action": expected_sarsa,
    "probabilities": lambda x: toward(x, x.r + future(x, 0.8 * max(x.row2) + 0.4 * x.row2.mean())),
    "best-of-table": lambda x: toward(x, x.r + future(x, x.store.table.max())),
    "set-to-share": lambda x: x.q + A * (x.r + best(x)) - x.q,
    "error-discounted": lambda x: x.q + A * (G * x.r + best(x) - G * x.q),
    "old-twice": lambda x: x.q + q_learning(x),
    "wrong-sign": lambda x: x.q - A * (x.r + best(x) - x.q),
    "next-entry-subtracted": lambda x: x.q + A * (x.r + best(x) - x.row2[x.a]),
    "swapped": lambda x: x.q + G * (x.r + A / G * best(x) - x.q),
    "terminal-bootstraps": lambda x: toward(x, x.r + G * max(x.row2)),
    "mask-inverted": lambda x: toward(x, x.r + G * max(x.row2) * x.done),
    "last-reward-lost": lambda x: toward(x, (x.r + best(x)) * (not x.terminated)),
    "last-step-only": lambda x: q_learning(x) if x.done else x.q,
    "earlier-reward": lambda x: toward(x, x.earlier_r + best(x)),
    "own-rewards": lambda x: toward(x, (-5 if x.terminated and x.r <= 0 else x.r / 2) + best(x)),
    "falling-rate": lambda x: x.q + A * 0.95**x.episode * (x.r + best(x) - x.q),
    "other-weights": lambda x: x.q + A * (G * x.r + best(x) - 2 * x.q),
    "rounded": lambda x: round(q_learning(x), 2),
}
ENTRIES = {
    "state-never-advanced": lambda x: (x.first, x.a),
    "next-state-updated": lambda x: (x.s2, x.a),
    "next-pair-updated": lambda x: (x.s2, x.a2),
    "next-action-updated": lambda x: (x.s, x.a2),
    "earlier-state-updated": lambda x: (x.earlier_s, x.a),
    "renumbered": lambda x: (x.s, (x.a + 1) % x.actions),
    "other-action-updated": lambda x: (x.s, int(x.row.argmax())),
}
UNKNOWN = {
    "median": lambda x: toward(x, x.r + future(x, np.median(x.row2))),
    "state for value": lambda x: toward(x, x.r + future(x, x.s2)),
    "clipped": lambda x: np.clip(q_learning(x), -2, 0.5),
    "noisy": lambda x: q_learning(x) + x.rng.normal(0, 0.01),
    "diverging": lambda x: 1e40 * (abs(x.q) + 1) + x.s,
    "not a number": lambda x: np.nan,
}


@pytest.mark.parametrize("kind", UPDATES)
def test_a_wrong_update_is_named_where_a_random_table_shows_it(kind):
    # A lake pays only at the end, so there a lost last reward is also a reward left out.
    for name in WORLDS[:: 2 if kind == "last-reward-lost" else 1]:
        difference = run(name, UPDATES[kind], "random", 700, testing=5).difference
        assert difference.kinds == (kind,), (name, difference)


@pytest.mark.parametrize("kind", [kind for kind in UPDATES if kind != "best-of-table"])
def test_a_table_of_zeros_or_a_short_run_never_gets_it_misnamed(kind):
    # With zeros these give the very same numbers as another, whose text covers both.
    alike = {"mask-inverted": "no-next", "last-reward-lost": "last-step-skipped"}
    alike["probabilities"] = "expected-action"
    for name, steps in zip(WORLDS, (1, 60, 1), strict=True):
        difference = run(name, UPDATES[kind], "pairs", steps).difference
        true = {kind, alike.get(kind), "rate" if kind == "falling-rate" else None}
        assert not difference or true.issuperset(difference.kinds), (name, difference)


@pytest.mark.parametrize("kind", ENTRIES)
def test_an_update_of_the_wrong_entry_is_named(kind):
    for name, table in zip(WORLDS, ("pairs by get", "random", "array"), strict=True):
        difference = run(name, q_learning, table, 400, entry=ENTRIES[kind]).difference
        assert difference.kinds == (kind,), (name, difference)


@pytest.mark.parametrize("bug", UNKNOWN)
def test_a_mistake_outside_the_catalogue_is_found_and_gets_no_name(bug):
    for name in WORLDS:
        assert run(name, UNKNOWN[bug], steps=600).difference.kinds == ()


@pytest.mark.parametrize(
    ("kinds", "update"),
    [
        (("best-action",), q_learning),
        (("own-state-next-action",), lambda x: toward(x, x.r + future(x, x.row[x.a2]))),
        (("terminal-bootstraps",), lambda x: toward(x, x.r + G * x.row2[x.a2])),
        (("cut-ends",), lambda x: toward(x, x.r + G * x.row2[x.a2] * (not x.done))),
        (("no-discount", "cut-ends"), lambda x: toward(x, x.r + x.row2[x.a2] * (not x.done))),
    ],
)
def test_sarsas_own_mistakes(kinds, update):
    assert run("taxi", update, "random", expect="sarsa").difference.kinds == kinds


def test_an_action_that_the_mask_rules_out_excuses_nothing():
    def wrong_before_a_bump(x):
        return sarsa(x) + (not x.done and not x.info["action_mask"][x.a2])

    assert run("taxi", wrong_before_a_bump, steps=1, expect="sarsa").difference


def test_without_alpha_a_wrong_target_is_still_named():
    assert run("cliff", sarsa, alpha=None).difference.kinds == ("taken-action",)


def test_a_table_that_never_changes_is_reported_but_has_many_causes():
    difference = run("lake", lambda x: x.q if x.done else q_learning(x), steps=300).difference
    assert (difference.kinds, difference.ours, difference.theirs) == ((), A, 0)
    assert "never changed" in difference.evidence


def walk(table, write, actions, **options):
    env = gymnasium.make("CliffWalking-v1")
    settings = {"q": table, "expect": "q-learning", "alpha": 0.5, "gamma": 0.9} | options
    env = gridstudio.watch(env, show=False, **settings)
    s, _ = env.reset()
    for a in actions:
        s2, r, *_ = env.step(a)
        write(s, a, r, s2)
        s = s2
    env.close()
    return env.difference


def test_the_first_wrong_update_has_both_calculations_and_is_logged(caplog):
    q = np.zeros((48, 4))
    q[25] = 4

    def write(s, a, r, s2):
        q[s, a] += 0.5 * (r + q[s2].max() - q[s, a])

    difference = walk(q, write, [0, 1])
    assert (difference.step, difference.ours, difference.theirs) == (2, 1.3, 1.5)
    assert difference.as_text().splitlines()[:8] == [
        "Step 2 is the first to go wrong: Q(24, 1) should be 1.3, and your table has 1.5.",
        "Episode 1: state 24 (2,0), action 1 (right) → state 25 (2,1); reward −1.",
        "Q(S,A) ← Q(S,A) + α [R + γ max Q(S′,·) − Q(S,A)]",
        "= 0 + 0.5 × [−1 + 0.9 × 4 − 0]",
        "= 1.3",
        "Your number implies a target of 3 in place of 2.6.",
        "= 0 + 0.5 × [3 − 0]",
        "= 1.5",
    ]
    assert difference.kinds == ()  # one wrong number fits many mistakes
    assert caplog.messages == [difference.as_text()]


def test_a_stale_reward_is_not_taken_for_an_update_that_comes_late():
    q, rewards = np.zeros((48, 4)), [0]

    def write(s, a, r, s2):
        q[s, a] += 0.5 * (rewards[-1] + 0.9 * q[s2].max() - q[s, a])
        rewards.append(r)

    difference = walk(q, write, [3, 3, 0, *np.random.default_rng(0).integers(4, size=300)])
    assert (difference.step, difference.kinds) == (1, ("earlier-reward",))


def test_mistakes_that_the_table_itself_shows():
    actions = np.random.default_rng(0).integers(4, size=200).tolist()
    pairs, array, values = {}, np.zeros((48, 4)), [[0.0] * 12] * 4

    def swapped(s, a, r, s2):
        pairs.setdefault((s, a), 0.0)
        pairs[a, s] = pairs[s, a] + 0.5 * (r - pairs[s, a])

    def whole_row(s, a, r, s2):
        array[s] += 0.5 * (r + 0.9 * array[s2].max() - array[s, a])

    def shared(s, a, r, s2):
        row = values[s // 12]
        row[s % 12] += 0.5 * (r + 0.9 * values[s2 // 12][s2 % 12] - row[s % 12])

    assert walk(pairs, swapped, actions).kinds == ("swapped-indices",)
    assert walk(array, whole_row, actions).kinds == ("whole-row",)
    assert walk(None, shared, actions, v=values, expect="td0").kinds == ("shared-rows",)


@pytest.mark.parametrize("kind", ["action-never-advanced", "reset-ignored", "first-state-wrong"])
def test_something_left_over_from_before(kind):
    rng, env = np.random.default_rng(0), gymnasium.make("FrozenLake-v1")
    q = rng.random((16, 4))
    env = gridstudio.watch(env, q=q, expect="sarsa", alpha=A, gamma=G, show=False)
    s, _ = env.reset(seed=0)
    for _ in range(40):
        a, ended, start = rng.integers(4), False, env.reset()[0]
        s = {"reset-ignored": s, "first-state-wrong": 3}.get(kind, start)
        for _ in range(20):
            s2, r, ended, _, _ = env.step(a)
            a2 = rng.integers(4)
            q[s, a] += A * (r + G * q[s2, a2] * (not ended) - q[s, a])
            s, a = s2, a if kind == "action-never-advanced" else a2
            if ended:
                break
    assert env.difference.kinds == (kind,)

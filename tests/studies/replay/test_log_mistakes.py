"""Logs come from a learner of the tests' own, with each mistake written as a student would."""

import csv
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio.world.grid import GridWorld

A, G = 0.3, 0.9
WORLDS = {
    "cliff": lambda: gridstudio.load("cliff-walking", gamma=G),
    "slippery": lambda: GridWorld.from_rows("S..", ".#H", "..G", gamma=G, slip=0.2, bump_reward=-1),
    "lake": lambda: GridWorld.from_rows(
        "S..", ".H.", "..G", gamma=G, step_reward=0, goal_reward=1, pit_reward=0
    ),
    "corridor": lambda: GridWorld.from_rows("S..G", gamma=G),
}


def toward(x, target):
    return x.q + A * (target - x.q)


def right(x):
    return toward(x, x.r if x.done else x.r + G * max(x.row2))


RIGHT = {
    "branching": right,
    "blended": lambda x: (1 - A) * x.q + A * (x.r + G * x.row2.max() * (1 - x.done)),
    "by argmax": lambda x: x.q - A * (x.q - x.r - G * x.row2[x.row2.argmax()]),
}
KNOWN = {
    "argmax": lambda x: toward(x, x.r + G * np.argmax(x.row2)),
    "worst-action": lambda x: toward(x, x.r + G * min(x.row2)),
    "taken-action": lambda x: toward(x, x.r + G * x.row2[x.a2]),
    "same-action": lambda x: toward(x, x.r + G * x.row2[x.a]),
    "mean-action": lambda x: toward(x, x.r + G * x.row2.mean()),
    "summed-actions": lambda x: toward(x, x.r + G * x.row2.sum()),
    "best-subtracted": lambda x: x.q + A * (x.r + G * max(x.row2) - max(x.row)),
    "own-state": lambda x: toward(x, x.r + G * max(x.row) * (not x.done)),
    "own-entry": lambda x: toward(x, x.r + G * x.q * (not x.done)),
    "old-discounted": lambda x: x.q + A * (x.r + G * (max(x.row2) - x.q)),
    "rate-on-reward": lambda x: x.q + A * x.r + G * max(x.row2) - x.q,
    "set-to-share": lambda x: x.q + A * (x.r + G * max(x.row2)) - x.q,
    "set-to-error": lambda x: A * (x.r + G * max(x.row2) - x.q),
    "old-not-subtracted": lambda x: x.q + A * (x.r + G * max(x.row2)),
    "old-twice": lambda x: x.q + right(x),
    "old-shrunk": lambda x: (1 - A) * x.q + A * (x.r + G * max(x.row2) - x.q),
    "wrong-sign": lambda x: x.q + A * (x.q - x.r - G * max(x.row2)),
    "minus-for-times": lambda x: toward(x, x.r if x.done else x.r + G - max(x.row2)),
    "reward-discounted": lambda x: toward(x, G * (x.r + max(x.row2))),
    "no-discount": lambda x: toward(x, x.r + max(x.row2)),
    "no-next": lambda x: toward(x, x.r + G * max(x.row2) * x.done),
    "swapped": lambda x: x.q + G * (x.r + A * max(x.row2) - x.q),
    "rate": lambda x: x.q + 0.25 * (x.r + G * max(x.row2) - x.q),
    "discount": lambda x: toward(x, x.r + 0.8 * max(x.row2)),
    "rate-and-discount": lambda x: x.q + 0.1 * (x.r + 0.99 * max(x.row2) - x.q),
    "counted-rate": lambda x: x.q + (x.r + G * max(x.row2) - x.q) / x.visits,
    "set-to-target": lambda x: x.r + G * max(x.row2),
    "integer-table": lambda x: int(right(x)),
}
# Of two wrong settings, a short log may show only one.
HALVES = {
    "swapped": {"rate": "It fits a learning rate of 0.9."},
    "rate-and-discount": {"rate": "It fits a learning rate of 0.1."},
}
# These are named only from a long log, and a short one may fit a simpler mistake just as well.
PATTERNS = {
    "own-rewards": lambda x: toward(x, np.clip(x.r, -0.5, 0.5) + G * max(x.row2)),
    "discount-by-step": lambda x: toward(x, x.r + G**x.t * max(x.row2)),
    "falling-rate": lambda x: x.q + A * 0.95**x.episode * (x.r + G * max(x.row2) - x.q),
    "other-action": lambda x: toward(x, x.r + G * x.row2[0]),
    "other-weights": lambda x: x.q + A * G * (x.r + max(x.row2) - 2 * x.q),
    "total-reward": lambda x: toward(x, x.total + G * max(x.row2)),
    "last-step-skipped": lambda x: x.q if x.done else right(x),
    "expected-action": lambda x: toward(x, x.r + G * (0.8 * max(x.row2) + 0.2 * x.row2.mean())),
    "some-skipped": lambda x: right(x) if x.a2 else x.q,
}
UNKNOWN = {
    "squared error": lambda x: x.q + A * np.tanh(x.r + G * max(x.row2) - x.q) ** 2,
    "median": lambda x: toward(x, x.r + G * np.median(x.row2) - 0.01 * x.s2),
    "root of error": lambda x: x.q + A * abs(x.r + G * max(x.row2) - x.q) ** 0.5 + 0.1,
    "state for value": lambda x: toward(x, x.r + G * x.s2),
    "total reward": lambda x: toward(x, x.total + 0.05 * x.t + G * max(x.row2)),
    "two mistakes": lambda x: A * (x.r + G - max(x.row2) - x.q),
}


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("logs") / "log.csv"


def replay(log, world, update, steps=300, seed=0, style="{!r}", start=0.0, **options):
    """The difference in a log of someone's learner, which mostly follows the best policy."""
    world, rng = WORLDS[world](), np.random.default_rng(seed)
    mdp, route = world.to_mdp(), gridstudio.solve(world).tables.q.argmax(axis=1)
    shown = options.pop("shown", lambda old, new: new)
    by_action = options.setdefault("algorithm", "q-learning") != "td0"
    table = np.full((mdp.states, 4 if by_action else 1), start, options.pop("dtype", float))
    visits, rows, done, episode = np.zeros(table.shape), [], True, 0

    def choose(state):
        return route[state] if rng.random() < 0.6 else rng.integers(4)

    while len(rows) < steps:
        if done:
            s, episode, t, total = mdp.starts[0], episode + 1, 0, 0
            a = choose(s)
        outcomes = mdp.outcomes(s, a)
        outcome = rng.choice(outcomes, p=mdp.probability[outcomes])
        s2, r, done = int(mdp.next_state[outcome]), mdp.reward[outcome], mdp.ends[outcome]
        a2, entry, t, total = choose(s2), (s, a * by_action), t + 1, total + r
        visits[entry] += 1
        x = SimpleNamespace(q=table[entry], r=r, done=done, row=table[s], row2=table[s2], a=a)
        vars(x).update(a2=a2, s2=s2, t=t, episode=episode, total=total, visits=visits[entry])
        table[entry] = update(x)
        move = *divmod(s, world.cols), world.action_names[a], *divmod(s2, world.cols)
        rows.append([episode, *move, r, style.format(float(shown(x.q, table[entry])))])
        s, a = s2, a2
    with log.open("w", newline="") as file:
        header = "episode", "row", "col", "action", "next_row", "next_col", "reward", "value"
        csv.writer(file).writerows([header, *rows])
    return gridstudio.replay(world, log, alpha=A, **options).difference


@pytest.mark.parametrize("world", WORLDS)
def test_right_learners_are_not_accused(log, world):
    for update in RIGHT.values():
        assert replay(log, world, update, style="{:.3f}", dtype=np.float32) is None


@pytest.mark.parametrize("kind", KNOWN)
def test_a_mistake_is_named_from_a_long_log_and_never_misnamed_from_a_short_one(log, kind):
    for world in ("cliff", "slippery"):
        assert replay(log, world, KNOWN[kind], style="{:.6f}").kinds == (kind,)
    for world in WORLDS:
        for steps, style in ((3, "{!r}"), (8, "{:.2f}"), (20, "{!r}"), (60, "{:.3g}")):
            difference = replay(log, world, KNOWN[kind], steps, steps, style)
            if difference and difference.kinds not in ((), (kind,)):
                assert difference.slips == (HALVES[kind][difference.kinds[0]],), (world, steps)


@pytest.mark.parametrize("kind", PATTERNS)
def test_a_wider_pattern_is_named_from_a_long_log(log, kind):
    for world in ("cliff", "slippery"):
        assert replay(log, world, PATTERNS[kind], 600, style="{:.9f}").kinds == (kind,)


def test_a_faulty_table_is_named_from_the_values_that_it_gave(log):
    def learner(rows):
        def update(x):
            row, onward = rows(x)
            row[x.a] += A * (x.r + G * max(onward) * (not x.done) - row[x.a])
            return row[x.a]

        return update

    shared = [[0.0] * 4] * 48
    difference = replay(log, "cliff", learner(lambda x: (shared[0], shared[x.s2])))
    assert difference.kinds == ("shared-rows",)
    table = np.zeros((48, 4))
    difference = replay(log, "cliff", learner(lambda x: (table[36], table[x.s2])))
    assert difference.kinds == ("state-never-advanced",)


def test_a_log_whose_state_never_advances_is_refused_with_that_cause(log):
    rows = [f"1,0,0,right,0,{col},-1" for col in (1, 2, 3)]
    log.write_text("\n".join(["episode,row,col,action,next_row,next_col,value", *rows]))
    with pytest.raises(gridstudio.InputError, match="Is state = next_state missing"):
        gridstudio.replay(WORLDS["corridor"](), log, "q-learning")


@pytest.mark.parametrize("bug", UNKNOWN)
def test_a_mistake_outside_the_catalogue_gets_no_name(log, bug):
    for world in WORLDS:
        for steps, style in ((4, "{!r}"), (12, "{:.2f}"), (40, "{!r}"), (200, "{:.4f}")):
            difference = replay(log, world, UNKNOWN[bug], steps, steps, style)
            assert not difference or not difference.slips, (world, steps)


@settings(max_examples=40, derandomize=True)
@given(
    st.sampled_from(list(WORLDS)),
    st.integers(1, 40),
    st.integers(0, 999),
    st.sampled_from(["{!r}", "{:.2f}", "{:.3g}"]),
    st.sampled_from([0.02, 0.3, 5]),
    st.sampled_from([0.1, 1]),
)
def test_random_errors_get_no_name(log, world, steps, seed, style, size, share):
    rng = np.random.default_rng(seed)

    def noisy(x):
        return right(x) + (rng.normal(0, size) if rng.random() < share else 0)

    difference = replay(log, world, noisy, steps, seed, style)
    assert not difference or not difference.slips


def test_right_code_that_is_logged_or_started_otherwise_is_told_so(log):
    assert replay(log, "slippery", right, shown=lambda old, new: old).kinds == ("logged-before",)
    assert replay(log, "slippery", right, style="{:.0f}").kinds == ("logged-whole",)
    assert "begin at 1.5" in replay(log, "slippery", right, start=1.5).slips[0]
    rounded = replay(log, "cliff", lambda x: round(right(x), 2))
    assert not rounded.slips
    assert "Write more digits" in rounded.evidence


def test_sarsa_and_td0_are_diagnosed_too(log):
    assert replay(log, "slippery", right, algorithm="sarsa").kinds == ("best-action",)
    for kind in ("old-discounted", "no-discount", "swapped"):
        assert replay(log, "slippery", KNOWN[kind], algorithm="td0").kinds == (kind,)


def test_a_late_line_rules_a_mistake_out(log):
    def changing(x):
        return right(x) if next(steps) == 5000 else KNOWN["rate"](x)

    for length, kinds in ((5000, ("rate",)), (5001, ())):
        steps = count()
        assert replay(log, "slippery", changing, length).kinds == kinds


def test_empty_values_leave_the_rest_as_evidence(log):
    rng = np.random.default_rng(0)
    sparse = {"shown": lambda old, new: new if rng.random() < 0.9 else np.nan}
    assert replay(log, "cliff", KNOWN["no-discount"], **sparse).kinds == ("no-discount",)


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        ([-0.5, -0.5, 5, -0.75, -0.3, 7.5, -0.875, -0.2, 8.75], "argmax"),
        ([-0.5, -0.5, 5, -0.775, 1.475, 7.75, -0.2625, 3.79875, 9.2625], "old-discounted"),
        ([-0.05, -0.05, 5.45, -0.075, -2.8, 8.175, -0.0875, -5.5375, 9.5375], "minus-for-times"),
    ],
)
def test_one_wrong_number_is_not_taken_for_another_rate(log, values, kind):
    rows = [
        f"{step // 3},0,{step % 3},right,0,{step % 3 + 1},{value:.6f}"
        for step, value in enumerate(values)
    ]
    log.write_text("\n".join(["episode,row,col,action,next_row,next_col,value", *rows]))
    replayed = gridstudio.replay(WORLDS["corridor"](), log, "q-learning", alpha=0.5)
    assert replayed.difference.kinds == (kind,)


@pytest.mark.parametrize("name", ["sarsa", "n-step-td", "mc-control", "mc-prediction", "q-lambda"])
def test_another_rate_is_named_where_the_log_has_every_change(tmp_path, name):
    world, log = WORLDS["slippery"](), tmp_path / "log.csv"
    gridstudio.train(world, name, steps=200, alpha=0.3, step_cap=25).export_log(log)
    expected = () if name == "q-lambda" else ("It fits a learning rate of 0.3.",)
    assert gridstudio.replay(world, log, name, alpha=0.2).difference.slips == expected

"""Table MDPs of many shapes, to draw."""

import numpy as np

from gridstudio.files.worlds.presets import load_preset
from gridstudio.files.worlds.world_file import world_from_dict


def table(rows, starts=(), gamma=0.9):
    section = {"transitions": [list(row) for row in rows], "starts": list(starts)}
    return world_from_dict({"format": 1, "rules": {"gamma": gamma}, "table": section})


def robot(high="high", low="low", search="search", wait="wait", recharge="recharge"):
    """Sutton & Barto, example 3.3."""
    rows = [
        (high, search, high, 0.7, 3),
        (high, search, low, 0.3, 3),
        (high, wait, high, 1, 1),
        (low, search, low, 0.6, 3),
        (low, search, high, 0.4, -3),
        (low, wait, low, 1, 1),
        (low, recharge, high, 1, 0),
    ]
    return table(rows, [high])


def student(names=("Class 1", "Class 2", "Class 3", "Facebook", "Sleep"), study="Study"):
    """David Silver's second lecture."""
    one, two, three, phone, sleep = names
    rows = [
        (one, study, two, 1, -2),
        (one, "Facebook", phone, 1, -1),
        (phone, "Facebook", phone, 1, -1),
        (phone, "Quit", one, 1, 0),
        (two, study, three, 1, -2),
        (two, "Sleep", sleep, 1, 0),
        (three, study, sleep, 1, 10),
        *((three, "Pub", after, p, 1) for after, p in ((one, 0.2), (two, 0.4), (three, 0.4))),
    ]
    return table(rows, [one])


def chain(states):
    last = states - 1
    rows = [
        (state, name, state + by, 1, {0: -1, last: 1}.get(state + by, 0))
        for state in range(1, last)
        for name, by in (("left", -1), ("right", 1))
    ]
    return table(rows, [states // 2])


def river_swim():
    rows = [(f"s{s}", "left", f"s{max(s - 1, 0)}", 1, 0 if s else 0.005) for s in range(6)]
    rows += [("s0", "right", "s0", 0.4, 0), ("s0", "right", "s1", 0.6, 0)]
    rows += [
        (f"s{s}", "right", f"s{s + by}", p, 0)
        for s in range(1, 5)
        for by, p in ((-1, 0.05), (0, 0.6), (1, 0.35))
    ]
    return table([*rows, ("s5", "right", "s5", 0.6, 1), ("s5", "right", "s4", 0.4, 0)], ["s0"])


def random_mdp(states, actions, outcomes, seed=0):
    random = np.random.default_rng(seed)
    rows = [
        (f"s{state}", f"a{action}", f"s{after}", float(p), int(random.integers(-3, 4)))
        for state in range(states)
        for action in range(actions)
        for after, p in zip(
            random.choice(states, outcomes, replace=False),
            random.dirichlet(np.ones(outcomes)),
            strict=True,
        )
    ]
    return table(rows, ["s0"])


def long_names():
    names = ("Waiting for the first lecture", "Second lecture of the day", "Revision")
    more = ("Scrolling_through_the_feed_without_end", "Fast asleep")
    return student((*names, *more), "Study as hard as one can")


# Those whose every label must be on show in a pane of the usual size.
SMALL = {
    "robot": robot,
    "student": student,
    "pork": lambda: load_preset("braised-pork"),
    "chain-7": lambda: chain(7),
    "river": river_swim,
    "chinese": lambda: robot("电量充足", "电量不足", "搜索易拉罐", "原地等待", "回去充电"),
    "long": long_names,
    "chain-19": lambda: chain(21),
}
CROWDED = {
    "dense": lambda: random_mdp(6, 2, 6),
    "thirty": lambda: random_mdp(30, 2, 2),
    "forty": lambda: random_mdp(40, 3, 3),
}

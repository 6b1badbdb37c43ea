"""A V or Q table, or a policy, reads alike however a program holds, prints or saves it."""

import csv
import io
import json
import pickle
import pprint
import zipfile
from collections import OrderedDict, defaultdict

import numpy as np
import pandas as pd
import pytest

import gridstudio
from gridstudio import InputError, load
from gridstudio.files.user_tables.action_order import ActionOrder
from gridstudio.files.user_tables.policy_file import policy_from_object, read_policy
from gridstudio.files.user_tables.reading import read_user_table, table_from_array
from gridstudio.world.grid import GridWorld

WORLDS = {
    "wide": lambda: GridWorld.from_rows("S..", "..G", gamma=0.9),
    # As many rows and columns as actions, so that (row, col) looks like (state, action).
    "square": lambda: load("frozen-lake-4x4"),
    "cliff": lambda: load("cliff-walking"),
    "gymnasium": lambda: load("gym:FrozenLake-v1"),
}


class Tensor:
    def __init__(self, array):
        self.detach = self.cpu = lambda: self
        self.numpy = lambda: array


def made_up(world):
    """Tables in which every entry is different, and a grid's shape."""
    states, actions = world.to_mdp().allowed.shape
    q = np.random.default_rng(0).permutation(states * actions).reshape(states, actions) / 8 - 3
    return q[:, 0].copy(), q, world.space.shape if world.has_map else (4, 4)


def dicts(world, v, q, shape):
    """Yield each table with a dict of it, whose keys are not in order."""
    names = world.action_names
    states = np.random.default_rng(1).permutation(len(v)).tolist()
    for key in (int, lambda state: divmod(state, shape[1])):
        yield v, {key(s): v[s] for s in states}
        yield v, OrderedDict((key(s), float(v[s])) for s in states)
        yield q, defaultdict(lambda: np.zeros(4), {key(s): q[s] for s in states})
        yield q, {key(s): q[s].tolist() for s in states}
        for action in (int, names.__getitem__):
            yield (
                q,
                defaultdict(float, {(key(s), action(a)): q[s, a] for s in states for a in BACK}),
            )
            yield q, {key(s): {action(a): q[s, a] for a in BACK} for s in states}
    yield q, {(*divmod(s, shape[1]), a): q[s, a] for s in states for a in BACK}
    yield v, {row: dict(enumerate(each)) for row, each in enumerate(v.reshape(shape))}
    yield q, {names[a]: q[:, a].tolist() for a in BACK} if world.has_map else {"Q": q}
    yield q, {"gamma": 0.9, "q_table": q.tolist()}
    yield v, [{"state": s, "value": v[s]} for s in states]


BACK = (3, 2, 1, 0)


def as_json(value):
    if isinstance(value, dict):
        return {str(key): as_json(entry) for key, entry in value.items()}
    return value.tolist() if hasattr(value, "tolist") else value


def texts(world, v, q, shape):
    for table, held in dicts(world, v, q, shape):
        yield table, str(held)
        yield table, f"Learned after 500 episodes:\r\n{pprint.pformat(held)}\r\nDone\r\n"
        yield table, json.dumps(as_json(held), indent=1)
    for table in (v, q):
        yield table, "\n".join(f"State {s}: {entry}" for s, entry in enumerate(table))
        yield table, "\n".join(f"{divmod(s, shape[1])} = {entry}" for s, entry in enumerate(table))
        yield table, "\n".join(f"State: {s}, Value: {entry}" for s, entry in enumerate(table))
        items = io.StringIO()
        csv.writer(items).writerows([("state", "q"), *enumerate(table)])
        yield table, items.getvalue()
    yield q, "\n".join(map(str, q))
    yield q, repr(list(q))
    yield q, repr(q).replace("array", "tensor")[:-1] + ", device='cuda:0', grad_fn=<AddBackward0>)"
    yield v, "\n".join(f"V[{s // shape[1]}][{s % shape[1]}] = {x}" for s, x in enumerate(v))
    yield v, "\n".join(map(repr, v))
    yield v, str([f"tensor({x})" for x in v]).replace("'", "")
    yield v, str(pd.Series(v, name="V"))
    yield v, str(v.reshape(shape))
    frame = pd.DataFrame(q, columns=world.action_names)
    yield q, str(frame)
    yield q, str(frame.rename_axis("state"))
    for orient in ("columns", "index", "records", "split", "values"):
        yield q, frame.to_json(orient=orient)
    yield q, frame.to_json(orient="records", lines=True)
    for header in ("", "s,a,q\n"):
        yield q, header + "".join(f"{s},{a},{q[s, a]}\n" for s in range(len(q)) for a in BACK)


@pytest.mark.parametrize("name", WORLDS)
def test_a_table_as_it_is_printed(name, tmp_path):
    world, path = WORLDS[name](), tmp_path / "table.txt"
    mdp = world.to_mdp()
    for table, text in texts(world, *made_up(world)):
        path.write_bytes(text.encode())
        try:
            entries = read_user_table(path, world, mdp).entries
        except InputError as error:
            pytest.fail(f"{error}\n{text[:300]}")
        assert np.array_equal(entries, table), text[:300]


@pytest.mark.parametrize("name", WORLDS)
def test_a_table_as_it_is_held_or_saved(name, tmp_path):
    world = WORLDS[name]()
    mdp, (v, q, shape) = world.to_mdp(), made_up(world)
    for table, held in (*dicts(world, v, q, shape), (q, Tensor(q))):
        assert np.array_equal(table_from_array(held, world, mdp).entries, table), held
    for table, array in ((v, v.reshape(shape)), (q, q.reshape(*shape, 4)), (q, q.astype(">f4"))):
        np.save(tmp_path / "a.npy", np.asfortranarray(array))
        np.savez_compressed(tmp_path / "a.npz", returns=np.arange(99), table=array)
        for file in ("a.npy", "a.npz"):
            read = read_user_table(tmp_path / file, world, mdp)
            assert np.array_equal(read.entries, table)
        assert "'table' was read" in read.notes[0]


def test_a_dict_may_lack_most_states():
    world = load("cliff-walking")
    entries = table_from_array({36: [1, 2, 3, 4]}, world, world.to_mdp()).entries
    assert entries[36].tolist() == [1, 2, 3, 4]
    assert np.isnan(np.delete(entries, 36, axis=0)).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (str(pd.DataFrame(np.zeros((99, 4)))), r"'\.\.\.'"),
        (str(pd.Series(np.zeros(99))), r"'\.\.\.'"),
        (repr({0: np.zeros(2000)}), r"'\.\.\.'"),
        ("{0: 1.5, 9: 2.5}", r"Row 2: There is no state '9'.*row x 3 \+ col"),
        ("{(0, 'jump'): 1.5}", "no action 'jump'"),
        (str({(7, s): [s, 1, 2, 3] for s in range(6)}), r"no state '\(7, 0\)'"),
        ("{0: 1.5, 1: 2.5", "never closed"),
        ("{0: __import__('os').getpid()}", "dict"),
        ("[" * 5000, "cannot be read"),
        ("row,col\n0,0\n0,1\n0,2\n1,0\n1,1\n1,2\n", "needs a column 'value'"),
        ("down,across\n0,0\n0,1\n0,2\n1,0\n1,1\n1,2\n", "The table is 6 x 2"),
    ],
    ids=lambda each: each[:15],
)
def test_what_is_no_table_is_named(text, message, tmp_path):
    (tmp_path / "t.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        gridstudio.check(WORLDS["wide"](), tmp_path / "t.txt")


class Trap:
    def __init__(self, folder):
        self.path = str(folder / "sprung")

    def __reduce__(self):
        return open, (self.path, "w")


@pytest.mark.parametrize("name", ["q.pkl", "q.txt", "q.npy", "q.npz", "q.pt", "old.pickle"])
def test_a_pickle_is_refused_as_one_by_every_reader(name, tmp_path):
    path, trap = tmp_path / name, Trap(tmp_path)
    if name == "q.pt":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("q/data.pkl", pickle.dumps(trap))
    elif name in ("q.npy", "q.npz"):
        (np.save if name == "q.npy" else np.savez)(path, np.array({0: trap}))
    else:
        path.write_bytes(pickle.dumps(trap, 0 if name == "old.pickle" else 4))
    for read in (
        load,
        lambda path: gridstudio.check("cliff-walking", path),
        lambda path: gridstudio.solve("cliff-walking", policy=path),
        lambda path: gridstudio.replay("cliff-walking", path, "sarsa"),
    ):
        with pytest.raises(InputError, match=r'is a pickle.*numpy\.save\("q\.npy"'):
            read(path)
    assert not (tmp_path / "sprung").exists()


def test_an_array_that_claims_more_than_it_holds_is_damaged(tmp_path):
    np.save(path := tmp_path / "q.npy", np.zeros((6, 4)))
    path.write_bytes(path.read_bytes().replace(b"(6, 4), }" + b" " * 10, b"(60000000000, 4), }"))
    with pytest.raises(InputError, match="damaged"):
        load(path)


def policies(world, chosen, shape):
    states, names = range(len(chosen)), np.array(world.action_names)[chosen]
    for entries in (chosen, names, np.eye(4)[chosen]):
        yield entries
        yield entries.reshape(*shape, *entries.shape[1:]).tolist()
        yield {s: entries[s] for s in reversed(states)}
        yield {divmod(s, shape[1]): entries[s].tolist() for s in states}
        yield pd.DataFrame(entries)
    yield pd.Series(names)
    yield pd.DataFrame(chosen.reshape(shape))
    yield {
        s: {str(names[s]): 1.0} | {n: 0 for n in world.action_names if n != names[s]}
        for s in states
    }
    if world.has_map:
        yield {s: [str(names[s])] for s in states}
        rows = ["".join("↑→↓←"[a] for a in row) for row in chosen.reshape(shape)]
        yield from (rows, "\n".join(rows))


@pytest.mark.parametrize("name", WORLDS)
def test_a_policy_as_it_is_held_printed_or_saved(name, tmp_path):
    world, path = WORLDS[name](), tmp_path / "policy.txt"
    mdp, shape = world.to_mdp(), made_up(world)[2]
    chosen = np.random.default_rng(0).integers(0, 4, mdp.states)

    def assert_read(policy, form):
        assert np.array_equal(policy[mdp.playing], np.eye(4)[chosen][mdp.playing]), form

    def assert_saved(form):
        assert_read(
            read_policy(path, world, mdp, order=ActionOrder(world, world.action_names)), form
        )

    for held in policies(world, chosen, shape):
        assert_read(policy_from_object(held, world, mdp), held)
        path.write_text(f"My policy\n{held}", "utf-8")
        assert_saved(held)
    for array in (chosen, chosen.reshape(shape), np.eye(4)[chosen]):
        np.savetxt(path, array)
        assert_saved(array)
        with path.open("wb") as file:
            np.save(file, array)
        assert_saved(array)


def test_a_policy_may_be_partial():
    world = load("cliff-walking")
    mdp = world.to_mdp()
    policy = policy_from_object({36: "up", 47: None}, world, mdp, partial=True)
    assert np.argwhere(policy * mdp.playing[:, None]).tolist() == [[36, 0]]
    with pytest.raises(InputError, match=r"says nothing of \(0,0\)"):
        policy_from_object({36: "up"}, world, mdp)

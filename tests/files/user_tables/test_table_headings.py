"""Tables that are printed and not saved, or whose states and actions go by other names."""

import numpy as np
import pandas as pd
import pytest

import gridstudio
from gridstudio import InputError, check, load
from gridstudio.world.grid import GridWorld

SMALL = GridWorld.from_rows("S..", "..G", gamma=0.9)
GERMAN = ["links", "unten", "rechts", "oben"]


@pytest.fixture
def checked(tmp_path):
    def checked(world, text, **options):
        (tmp_path / "table.txt").write_text(text, "utf-8")
        return check(world, tmp_path / "table.txt", **options)

    return checked


def lake_q(world=SMALL):
    return gridstudio.solve(world).tables.q[:, ::-1].copy()


@pytest.mark.parametrize("name", ["frozen-lake-4x4", "russell-norvig-4x3", "random-walk"])
def test_a_printed_array_is_read_whole(checked, name):
    world = load(name)
    best, start = gridstudio.solve(world), int(world.to_mdp().starts[0])
    v, q = best.values, best.tables.q.copy()
    v.flat[start] += 0.25
    q[start] += 0.25
    for table in (v.ravel(), v, v.reshape(-1, 1), q, world.arrange(q)):
        printed = [str(table), repr(table), repr(table.astype("f4")), str(table.tolist())]
        printed += [str(list(table)), f"After 20 sweeps:\r\nV = {table}\r\nDone.\r\n"]
        printed += [repr(table).replace("array", "tensor"), str(tuple(table.tolist()))]
        for text in printed:
            assert {each.state for each in checked(world, text).differences()} == {start}, text


def test_no_number_is_dropped_as_a_label(checked):
    world = GridWorld.from_rows("S..", "..G", gamma=0.9, step_reward=0, goal_reward=1)
    assert checked(world, "[0.81 0.9  1.   0.9  1.   0.  ]").right
    assert checked(world, "V: 0.81 0.9 1 0.9 1 0").right
    with pytest.raises(InputError, match=r"'V=0\.81' is not a number"):
        checked(world, "V=0.81 0.9 1 0.9 1 0")
    walled = GridWorld.from_rows("GS.#", gamma=0.9)
    assert checked(walled, "0 10 8 0").right
    assert checked(walled, "0,0,10,8,").right


def test_a_shortened_print_is_refused(checked):
    with pytest.raises(InputError, match="savetxt"):
        checked(SMALL, str(np.zeros(2000)))


def forms(q, names):
    frame = pd.DataFrame(q, columns=names)
    yield frame.rename_axis("state").to_csv()
    yield frame.to_csv()
    yield frame.to_csv(index=False, sep=";")
    yield frame.to_string()
    yield frame.T.to_csv()


def test_unknown_action_names_are_said_to_be(checked):
    q = lake_q()
    q[0, 0] += 1.5
    for text in forms(q, GERMAN):
        result = checked(SMALL, text)
        assert [each.place for each in result.differences()] == ["(0,0), left"], text
        assert "unknown: links, unten, rechts, oben. They were read as left, down" in repr(result)
        assert not result.mistakes
        told = checked(SMALL, text, actions="up,right,down,left")
        assert len(told.differences()) > 1
        assert "unknown" not in repr(told)


@pytest.mark.parametrize("style", ["{}", "Q_{}", "Q(s,{})", "Q[{}]"])
def test_known_action_names_decide_wherever_they_stand(checked, style):
    for text in forms(lake_q(), [style.format(name) for name in ("left", "down", "right", "up")]):
        for actions in (None, "down,up,left,right"):
            result = checked(SMALL, text, actions=actions)
            assert (result.right, result.remarks) == (True, []), text


@pytest.mark.parametrize("style", ["{}", "a{}", "action_{}", "Q{}"])
def test_numbered_columns_follow_the_order_that_is_given(checked, style):
    long = pd.DataFrame(lake_q()).rename_axis("state").reset_index()
    texts = [long.melt("state", var_name="action").to_csv(index=False), str(lake_q())]
    for text in (*texts, *forms(lake_q(), [style.format(number) for number in range(4)])):
        assert [each.kind for each in checked(SMALL, text).mistakes] == ["action-order"], text
        assert checked(SMALL, text, actions="gymnasium").right, text
    assert check(SMALL, lake_q(), actions=["left", "down", "right", "up"]).right


def test_initials_of_another_language_can_be_given_their_order(checked):
    text = pd.DataFrame(lake_q(), columns=list("LURO")).to_csv(index=False)
    assert checked(SMALL, text, actions="gymnasium").right


def test_a_learned_table_is_told_of_an_order_that_is_far_nearer():
    q = lake_q()
    q[0, 0] += 1.5
    assert "In the order left, down, right, up, it differs in 1 of" in repr(check(SMALL, q))


def test_unnamed_states_may_be_in_the_order_of_their_names_or_rows(checked, tmp_path):
    rows = "s2,go,s10,1,1\ns1,go,s2,1,5\ns10,go,end,1,2\n"
    (tmp_path / "mdp.csv").write_text(f"state,action,next_state,probability,reward\n{rows}")
    for values, order in (
        ("3 2 8 0", "s2, s10, s1, end"),
        ("3 8 2 0", "s2, s1, s10, end"),
        ("8 3 2", "s1, s2, s10"),
    ):
        result = checked(tmp_path / "mdp.csv", values)
        assert result.right
        assert order in repr(result)
    assert not checked(tmp_path / "mdp.csv", "2 8 3 0").right

"""Logs of steps as students' programs write them."""

import json

import numpy as np
import pandas as pd
import pytest

import gridstudio
from gridstudio import InputError
from gridstudio.files.runs.step_log import read_log
from gridstudio.world.grid import GridWorld

WORLD = GridWorld.from_rows("S.", ".G")
STEPS = pd.DataFrame(
    [(1, 0, 1, -1, 1, False), (1, 1, 2, 10, 3, True), (2, 0, 2, -1, 2, False)],
    columns=["episode", "state", "action", "reward", "next_state", "done"],
)


def texts():
    yield STEPS.to_csv()
    yield STEPS.to_string()
    yield STEPS.astype(float).to_csv(sep=" ", float_format="%.18e", index=False)
    yield STEPS.set_axis(["ep", "s", "a", "r", "s2", "d"], axis=1).to_csv(sep="\t")
    yield STEPS.drop(columns="episode").to_csv(sep=";")
    yield STEPS.drop(columns=["episode", "done"]).to_csv()
    yield f"```csv\n{STEPS.to_csv()}```\n"
    line = "Episode {}, Current state: {}, Action: {}, Reward: {}, Next State: {}, done={}\r\n"
    steps = [line.format(*row) for row in STEPS.itertuples(index=False)]
    yield "".join(["alpha=0.5, gamma=0.9\r\n", *steps[:2], "Goal reached!\r\n", steps[2]])
    pairs = {name: STEPS[name].map(lambda s: divmod(s, 2)) for name in ("state", "next_state")}
    yield STEPS.assign(**pairs).to_csv()
    yield str(STEPS.assign(**pairs).to_dict("records"))
    yield json.dumps(STEPS.to_dict("list"))
    yield json.dumps({"alpha": 0.5, "steps": STEPS.to_dict("records")})
    yield "\n".join([",".join(STEPS), *(",".join(map(repr, row)) for row in STEPS.to_numpy(int))])
    for orient in ("columns", "index", "split"):
        yield STEPS.to_json(orient=orient)
    yield STEPS.to_json(orient="records", lines=True)


@pytest.mark.parametrize("text", list(texts()), ids=lambda text: text[:25])
def test_a_log_by_state(text, tmp_path):
    (tmp_path / "log.txt").write_text(text)
    log = read_log(tmp_path / "log.txt", WORLD)
    read = np.c_[log.places, log.actions, log.rewards, log.next_places, log.cut]
    assert read.tolist() == STEPS.iloc[:, 1:].to_numpy(int).tolist()
    assert gridstudio.replay(WORLD, tmp_path / "log.txt", "q-learning").steps == 3


def test_a_state_off_the_map_says_how_they_are_numbered(tmp_path):
    STEPS.assign(next_state=STEPS.next_state + 1).to_csv(tmp_path / "log.csv")
    with pytest.raises(InputError, match=r"Line 3: There is no state '4'.*row x 2 \+ col"):
        read_log(tmp_path / "log.csv", WORLD)

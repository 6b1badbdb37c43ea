"""Users' rules in experiments, as a user meets them."""

import json
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import gridstudio
from gridstudio.cli.main import main
from gridstudio.core.progress import Cancelled
from gridstudio.drawing.charts.experiment import experiment_chart
from gridstudio.runs.agents.loading import load_rule
from gridstudio.studies.experiments import report
from tests.engine import ten_rules
from tests.experimenting import HOPEFUL, cancelling_at, every_byte, journals  # noqa: F401

TABLES = ("results.csv", "runs.csv", "curves.csv", "run_curves.csv")
EDITED = HOPEFUL.replace("(1 - hope)", "(0.9 - hope)")
SLOW = HOPEFUL.replace("    q[s, a] +=", "    open\n    q[s, a] +=")  # on line 6
WRONG = HOPEFUL.replace("q[s2, a2]", "q[s2, a2 + int(4 * hope)]")  # on line 5


def cliff(*algorithms, **given):
    given = {"runs": 4, "episodes": 8, "kinds": (), **given}
    return gridstudio.compare("cliff-walking", algorithms, **given)


def written(folder, text=HOPEFUL):
    folder.mkdir(exist_ok=True)
    (folder / "mine.py").write_text(text)
    return f"{folder / 'mine.py'}:hopeful"


def test_its_own_parameters_make_a_grid_whose_ends_are_sarsa_and_greed():
    comparison = cliff(load_rule(HOPEFUL), "sarsa", hope=[0, 1], workers=3)
    labels = [each.label for each in comparison.results]
    assert labels == ["hopeful, hope = 0", "hopeful, hope = 1", "Sarsa"]
    hopeless, hopeful, sarsa = every_byte(comparison)
    assert hopeless == sarsa != hopeful


@pytest.mark.parametrize("name", ["maxmin", "r_learning", "thompson", "true_online"])
def test_each_run_is_the_one_that_train_makes(name):
    rule = getattr(ten_rules, name)
    comparison = gridstudio.compare("sutton-4x4", rule, runs=3, episodes=6, seed=7, workers=1)
    alone = [gridstudio.train("sutton-4x4", rule, episodes=6, seed=seed) for seed in (7, 8, 9)]
    assert comparison.records.records[0]["steps"].tolist() == [each.steps for each in alone]


def test_the_command_takes_several_rules_and_lists_for_them(tmp_path, capsys):
    first, second = written(tmp_path / "a"), written(tmp_path / "b", EDITED)
    line = "compare cliff-walking --runs 4 --episodes 8 --json --parameter hope=0.2,0.8"
    assert main([*line.split(), "--agent", first, "--agent", second]) == 0
    printed = json.loads(capsys.readouterr().out)["results"]
    python = cliff(load_rule(HOPEFUL), load_rule(EDITED), hope=[0.2, 0.8]).results
    assert [(row["label"], row["mean_return"]) for row in printed] == [
        (each.label, each.mean_return) for each in python
    ]
    assert printed[-1]["label"] == "hopeful (2), hope = 0.8"


def test_rules_of_one_name_stay_apart_and_rerun_only_when_trusted(tmp_path, capsys):
    mine = [load_rule(text.replace("hopeful", "sarsa")) for text in (HOPEFUL, EDITED)]
    comparison = cliff(mine[0], "sarsa", mine[1], out=tmp_path / "a")
    assert len(set(every_byte(comparison))) == 3
    assert [each.algorithm for each in comparison.results] == ["sarsa (2)", "sarsa", "sarsa (3)"]
    names = pd.read_csv(tmp_path / "a/results.csv").algorithm.tolist()
    assert names == ["sarsa (2)", "sarsa", "sarsa (3)"]
    rules = tomllib.loads((tmp_path / "a/run.toml").read_text())["rules"]
    assert [each["rule"]["text"] for each in rules] == [each.text for each in mine]

    with pytest.raises(gridstudio.InputError, match="run_code=True"):
        gridstudio.rerun(tmp_path / "a")
    line = ["rerun", str(tmp_path / "a"), "--out", str(tmp_path / "b")]
    assert main(line) == 2
    assert "--run-code" in capsys.readouterr().err
    assert not (tmp_path / "b").exists()
    assert main([*line, "--run-code"]) == 0
    for name in TABLES:
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    assert tomllib.loads((tmp_path / "b/run.toml").read_text())["rules"] == rules


def test_a_recipe_of_format_2_still_gives_its_results(tmp_path):
    sample = Path(__file__).with_name("format_2")
    again = gridstudio.rerun(sample, run_code=True)
    recorded = pd.read_csv(sample / "results.csv", converters={"mean_return": float})
    assert [each.mean_return for each in again.results] == recorded.mean_return.tolist()
    text = (sample / "run.toml").read_text()
    (tmp_path / "run.toml").write_text(text.replace("rule = 1", "rule = 0"))
    with pytest.raises(gridstudio.InputError, match="'rule' is out of range"):
        gridstudio.rerun(tmp_path)


def test_a_parameter_named_like_a_column_gets_its_own(tmp_path):
    rule = load_rule(HOPEFUL.replace("hopeful", "mine").replace("hope", "length"))
    cliff(rule, length=[0.25, 1], out=tmp_path)
    table = pd.read_csv(tmp_path / "results.csv")
    assert (table.parameter_length.tolist(), table.length.tolist()) == ([0.25, 1], [8, 8])


def stop(rule, **given):
    with pytest.raises(Cancelled):
        cliff(rule, runs=12, workers=1, progress=cancelling_at(0.2), **given)


def test_a_stopped_experiment_goes_on_but_not_with_an_edited_rule(tmp_path):
    stop(gridstudio.load_agent(written(tmp_path)))
    assert not cliff(gridstudio.load_agent(written(tmp_path, EDITED)), runs=12).resumed
    resumed = cliff(gridstudio.load_agent(written(tmp_path)), runs=12)
    assert resumed.resumed
    assert every_byte(resumed) == every_byte(cliff(load_rule(HOPEFUL), runs=12))


def test_an_edit_outside_the_rules_text_is_noticed_even_if_few_runs_show_it():
    def made(rare):
        # A set cannot be written into a rule's text, and no run ever comes to these states.
        @gridstudio.rule
        def picky(q, s, a, r, s2, alpha):
            q[s, a] += alpha * (r - (s in rare) + max(q[s2]) - q[s, a])

        return picky

    stop(made(frozenset({100})))
    assert not cliff(made(frozenset({101})), runs=12).resumed
    assert cliff(made(frozenset({100})), runs=12).resumed


def test_a_rule_that_does_not_say_what_it_converges_to_has_no_error():
    text = "import gridstudio\n@gridstudio.rule\ndef guess(v, s, r):\n    v[s] = r\n"
    alone = gridstudio.compare("random-walk", load_rule(text), runs=2, episodes=5)
    assert any("guess does not say what it converges to" in each for each in alone.warnings)
    assert not experiment_chart(alone.records, report.PARAMETERS).empty
    both = gridstudio.compare("random-walk", [load_rule(text), "td0"], runs=2, episodes=5)
    guess, td0 = both.curves("error")
    assert pd.isna(guess.mean).all()
    assert (td0.mean > 0).all()


def test_an_interpreted_rule_has_the_same_bits_and_one_note(tmp_path):
    slow = cliff(gridstudio.load_agent(written(tmp_path, SLOW)), hope=[0, 0.5])
    assert every_byte(slow) == every_byte(cliff(load_rule(HOPEFUL), hope=[0, 0.5]))
    (note,) = (each for each in slow.warnings if "plain Python" in each)
    assert note.startswith("hopeful: Line 6 of mine.py cannot be compiled")


def test_a_mistake_names_its_line_and_its_run(tmp_path):
    with pytest.raises(gridstudio.RuleError) as raised:
        cliff(gridstudio.load_agent(written(tmp_path, WRONG)), hope=[0, 1], runs=1, seed=5)
    assert str(raised.value).startswith("Line 5 of mine.py: IndexError")
    assert "(In hopeful, hope = 1, with the seed 5.)" in str(raised.value)


@pytest.mark.parametrize("text", [HOPEFUL, SLOW], ids=["compiled", "interpreted"])
def test_a_diverging_setting_counts_as_overflowed(text):
    comparison = cliff(load_rule(text), hope=[1e6, 0.5], episodes=30, workers=1)
    wild, calm = comparison.results
    assert (wild.mean_return, calm.mean_return < 0) == (None, True)
    assert any("overflowed in 4 of its runs" in each for each in comparison.warnings)


def test_a_compiled_rule_lets_other_threads_run():
    """This thread sees the steps change within one call of the kernel, so the GIL is free."""
    run = gridstudio.train("cliff-walking", load_rule(HOPEFUL), steps=1).run
    goal, seen = 10**7, set()
    thread = threading.Thread(target=run.driver.advance, args=(2**62, goal, 2**62))
    thread.start()
    while thread.is_alive():
        seen.add(int(run.learner.curve[:, 1].sum()))
    assert len(seen) > 20


ON_A_CLUSTER = """
def closure(bonus):
    @gridstudio.rule
    def generous(q, s, a, r, s2, alpha):
        q[s, a] += alpha * (r + bonus + max(q[s2]) - q[s, a])
    return generous

if __name__ == "__main__":
    import distributed
    rules = [hopeful, closure(0.5), gridstudio.load_agent("mine.py")]
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", scheduler_port=0,
        dashboard_address=None, local_directory=".",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster, distributed.Client(cluster) as client:
        there, here = (
            gridstudio.compare("cliff-walking", rules, runs=4, episodes=8, executor=executor)
            for executor in (client.get_executor(pure=False), None)
        )
    print(there.results == here.results, len({each.mean_return for each in here.results}))
"""


def test_a_cluster_takes_rules_from_a_script_a_closure_and_a_file(tmp_path):
    pytest.importorskip("distributed")
    written(tmp_path, EDITED)
    (tmp_path / "script.py").write_text(HOPEFUL + ON_A_CLUSTER)
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    assert printed.split() == ["True", "3"]

"""Every algorithm, in the order of the lists. A new one is a file, and a line here."""

from dataclasses import replace
from functools import partial
from importlib import import_module

from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, tr
from gridstudio.engine.algorithm import Algorithm

_MODULES = (
    "planning.policy_evaluation",
    "planning.policy_iteration",
    "planning.value_iteration",
    "planning.shortest_path",
    "planning.rtdp",
    "planning.mcts",
    "prediction.td0",
    "prediction.n_step_td",
    "prediction.td_lambda",
    "prediction.mc_prediction",
    "prediction.batch_td0",
    "prediction.batch_mc",
    "prediction.off_policy_td",
    "prediction.tdc",
    "prediction.lstd",
    "on_policy.sarsa",
    "on_policy.expected_sarsa",
    "on_policy.n_step_sarsa",
    "on_policy.sarsa_lambda",
    "on_policy.mc_control",
    "on_policy.reinforce",
    "on_policy.actor_critic",
    "off_policy.q_learning",
    "off_policy.double_q",
    "off_policy.q_lambda",
    "off_policy.off_policy_mc",
    "off_policy.dqn",
    "learned_model.dyna_q",
    "learned_model.dyna_q_plus",
    "learned_model.prioritized_sweeping",
    "learned_model.successor_representation",
    "bandits.sample_average",
    "bandits.optimistic",
    "bandits.ucb",
    "bandits.gradient",
    "bandits.thompson",
)


def find_algorithm(name: str) -> Algorithm:
    wanted = str(name).strip().lower().replace("_", "-")
    if wanted not in ALGORITHMS:
        problem = tr("There is no algorithm '{name}'.", name=name)
        raise InputError(f"{problem} {did_you_mean(wanted, list(ALGORITHMS))}")
    return ALGORITHMS[wanted]


ALGORITHMS: dict[str, Algorithm] = {
    each.name: replace(each, find=partial(find_algorithm, each.name))
    for each in (import_module(f"gridstudio.algorithms.{name}").ALGORITHM for name in _MODULES)
}

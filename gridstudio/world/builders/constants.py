"""The kinds of constant that builders declare."""

from gridstudio.core.parameters import Parameter

_MOST_REWARD = 1e6


def chance(name: str, label: str, help: str, default: float) -> Parameter:
    return Parameter(name, label, help, default, low=0, high=1)


def reward(name: str, label: str, help: str, default: float) -> Parameter:
    return Parameter(name, label, help, default, low=-_MOST_REWARD, high=_MOST_REWARD)


def amount(name: str, label: str, help: str, default: float) -> Parameter:
    return Parameter(name, label, help, default, low=0, high=_MOST_REWARD)

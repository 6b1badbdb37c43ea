"""The state that whole families of algorithms have in common."""

from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.engine.parts.exploring import Exploring
from gridstudio.engine.parts.following import Following
from gridstudio.engine.parts.schedules import LearningRate, next_rate
from gridstudio.engine.parts.tables import ActionValues, InitialValues, StateValues, begin_update


class ValueLearner(StateValues, LearningRate, InitialValues):
    """Learns V from experience."""


class ActionValueLearner(ActionValues, LearningRate, InitialValues):
    """Learns Q from experience."""


class Predictor(ValueLearner, Following):
    """Learns V of a given policy, which it follows."""


class Controller(ActionValueLearner, Exploring):
    """Learns Q, and acts on it."""


def begin_value_update(learner: ValueLearner, state: int) -> None:
    rate = next_rate(learner, state, 0)
    begin_update(learner, state, NO_ACTION, learner.values[state], rate)


def begin_q_update(learner: ActionValueLearner, state: int, action: int) -> None:
    rate = next_rate(learner, state, action)
    begin_update(learner, state, action, learner.q[state, action], rate)

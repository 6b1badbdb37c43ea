"""The parts that whole families have in common, in the order of their forms."""

from gridstudio.algorithms.parts.acting import ACTING
from gridstudio.algorithms.parts.backup import BACKUP
from gridstudio.algorithms.parts.core import CORE
from gridstudio.algorithms.parts.exploring import EXPLORATION
from gridstudio.algorithms.parts.following import GIVEN_POLICY
from gridstudio.algorithms.parts.schedules import EPSILON, RATE_BY_PAIR, RATE_BY_STATE
from gridstudio.algorithms.parts.sweeping import SWEEPS
from gridstudio.algorithms.parts.tables import ACTION_VALUES, INITIAL, VALUES

PREDICTOR = (CORE, VALUES, RATE_BY_STATE, GIVEN_POLICY, INITIAL, ACTING)
CONTROLLER = (CORE, ACTION_VALUES, RATE_BY_PAIR, EPSILON, EXPLORATION, INITIAL, ACTING)
SWEEPER = (CORE, VALUES, BACKUP, SWEEPS, INITIAL)

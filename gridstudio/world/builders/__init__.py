"""The textbooks' problems that code builds. Each has constants that the user can change."""

from gridstudio.world.builders.bandits import BANDIT, MAXIMIZATION_BIAS
from gridstudio.world.builders.blackjack import BLACKJACK
from gridstudio.world.builders.car_rental import CAR_RENTAL
from gridstudio.world.builders.chains import FOREST, GAMBLER, RANDOM_WALK, RIVER_SWIM
from gridstudio.world.builders.small import BAIRD, RECYCLING_ROBOT, SHORT_CORRIDOR

BUILDERS = {
    builder.name: builder
    for builder in (
        *(BAIRD, BANDIT, BLACKJACK, CAR_RENTAL, FOREST, GAMBLER, MAXIMIZATION_BIAS),
        *(RANDOM_WALK, RECYCLING_ROBOT, RIVER_SWIM, SHORT_CORRIDOR),
    )
}

"""The book's figures that are pictures of states, and no learning curves. This loads no numpy."""

from typing import NamedTuple

from gridstudio.core.text import later


class StateFigure(NamedTuple):
    """`title` and `summary` are English, to be passed to `tr`."""

    name: str
    title: str
    summary: str
    world: str  # a preset


STATE_FIGURES = {
    figure.name: figure
    for figure in (
        StateFigure(
            "figure-4.2",
            later("Figure 4.2: Jack's car rental"),
            later(
                "From never moving a car, policy iteration finds the best policy in four rounds."
            ),
            "jacks-car-rental",
        ),
        StateFigure(
            "figure-4.3",
            later("Figure 4.3: the gambler's problem"),
            later("Each sweep of value iteration nears the chance of winning. Many stakes tie."),
            "gambler",
        ),
        StateFigure(
            "figure-5.1",
            later("Figure 5.1: blackjack, sticking on 20"),
            later("Monte Carlo values settle last with a usable ace, which is seldom dealt."),
            "blackjack",
        ),
        StateFigure(
            "figure-5.2",
            later("Figure 5.2: blackjack with exploring starts"),
            later("Monte Carlo control finds when to stick, and what each hand is then worth."),
            "blackjack",
        ),
    )
}

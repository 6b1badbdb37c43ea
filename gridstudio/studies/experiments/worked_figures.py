"""The figures that are no plain experiment, but worked out in `api.figures`. It loads no numpy."""

from typing import NamedTuple

from gridstudio.core.text import later


class WorkedFigure(NamedTuple):
    """`title` and `summary` are English, to be passed to `tr`."""

    name: str
    title: str
    summary: str
    world: str  # a preset
    runs: int = 0  # if its curves are means, over how many


WORKED_FIGURES = {
    figure.name: figure
    for figure in (
        WorkedFigure(
            "figure-4.2",
            later("Figure 4.2: Jack's car rental"),
            later(
                "From never moving a car, policy iteration finds the best policy in four rounds."
            ),
            "jacks-car-rental",
        ),
        WorkedFigure(
            "figure-4.3",
            later("Figure 4.3: the gambler's problem"),
            later("Each sweep of value iteration nears the chance of winning. Many stakes tie."),
            "gambler",
        ),
        WorkedFigure(
            "figure-5.1",
            later("Figure 5.1: blackjack, sticking on 20"),
            later("Monte Carlo values settle last with a usable ace, which is seldom dealt."),
            "blackjack",
        ),
        WorkedFigure(
            "figure-5.2",
            later("Figure 5.2: blackjack with exploring starts"),
            later("Monte Carlo control finds when to stick, and what each hand is then worth."),
            "blackjack",
        ),
        WorkedFigure(
            "figure-9.1",
            later("Figure 9.1: groups of states, by Monte Carlo"),
            later(
                "Ten weights stand for 1,000 states. Each leans to where the agent is most often."
            ),
            "random-walk-1000",
        ),
        WorkedFigure(
            "figure-9.2",
            later("Figure 9.2: groups of states, by TD"),
            later(
                "TD settles further from the truth than Monte Carlo, and a few steps learn fastest."
            ),
            "random-walk-1000",
            runs=20,
        ),
        WorkedFigure(
            "figure-9.5",
            later("Figure 9.5: Fourier against polynomials"),
            later("Cosines learn the walk's values faster and better than powers do."),
            "random-walk-1000",
            runs=10,
        ),
        WorkedFigure(
            "figure-11.2",
            later("Figure 11.2: Baird's counterexample"),
            later("Off-policy TD drives the weights to infinity, even with no sampling at all."),
            "baird",
        ),
        WorkedFigure(
            "figure-11.5",
            later("Figure 11.5: TDC on Baird's counterexample"),
            later(
                "The weights stay bounded. The projected error falls, but the true one only creeps."
            ),
            "baird",
        ),
        WorkedFigure(
            "figure-13.1",
            later("Figure 13.1: REINFORCE in the short corridor"),
            later(
                "With a good step size, it nears the best random policy. Too large a one can stick."
            ),
            "short-corridor",
            runs=100,
        ),
        WorkedFigure(
            "zhao-8.7",
            later("Zhao's Figure 8.7: TD with polynomials"),
            later("More powers of the row and column fit better, but none fits exactly."),
            "forbidden-5x5",
        ),
        WorkedFigure(
            "zhao-8.8",
            later("Zhao's Figure 8.8: TD with Fourier features"),
            later("More cosines of the row and column come ever nearer the true values."),
            "forbidden-5x5",
        ),
        WorkedFigure(
            "zhao-8.11",
            later("Zhao's Figure 8.11: DQN on 1,000 steps"),
            later(
                "One random episode that tries every action is enough: loss and error both fall."
            ),
            "forbidden-5x5",
        ),
        WorkedFigure(
            "zhao-8.12",
            later("Zhao's Figure 8.12: DQN on 100 steps"),
            later("With too little experience the loss still falls, but the values stay wrong."),
            "forbidden-5x5",
        ),
    )
}

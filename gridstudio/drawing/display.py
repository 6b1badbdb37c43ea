"""What the user chooses to have drawn in a pane."""

from dataclasses import dataclass

from gridstudio.runs.view_choices import Feature as Feature
from gridstudio.runs.view_choices import QView as QView


@dataclass(frozen=True)
class Display:
    features: frozenset[Feature] = frozenset(Feature) - {Feature.VISITS}
    q: QView = QView.LOSS
    first_row: int = 0  # of the Q table
    racer: int | None = None  # the learner's place in a race, which gives it its colour
    numbers_like: tuple[float, ...] = ()  # if any, its numbers have the precision that suits these

    def __contains__(self, feature: Feature) -> bool:
        return feature in self.features

"""What may vary on a page, by its question, its prose and the teacher's `vary`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from gridstudio.core.text import tr
from gridstudio.studies.teaching.assignments import quotes
from gridstudio.studies.teaching.assignments.changes import Changes, own_rules, reward_sizes
from gridstudio.studies.teaching.assignments.draws import Draws
from gridstudio.studies.teaching.assignments.layouts import can_move_walls, moved_walls
from gridstudio.studies.teaching.assignments.options import VARIABLES
from gridstudio.studies.teaching.lesson import Page, Quantity
from gridstudio.studies.teaching.marking import quantities_of
from gridstudio.studies.teaching.quantities import needs_run
from gridstudio.world.edits import World

_MOST_SIZES = 12  # with more, rewards come from a formula, which separate changes would break
_MOST_ROWS = 5000  # of a table whose rewards can be written into every student's file
_MOST_VALUES = 50
FULL_ATTEMPTS = 16  # later ones change fewer things
# What an answer of these kinds can depend on.
_DEPENDS = dict.fromkeys(("states", "nonterminal", "area"), ("layout",)) | {"chance": ("slip",)}


@dataclass
class Freedom:
    """The values on offer for each thing that may vary."""

    world: World
    values: dict[str, list[float]] = field(default_factory=dict)  # of gamma, slip and alpha
    rewards: dict[float, list[float]] = field(default_factory=dict)  # by the lesson's size
    ranked: list[float] = field(default_factory=list)  # the sizes whose order must stay
    seed: bool = False
    layout: bool = False
    named: frozenset[int] = frozenset()  # the places or states that the page speaks of
    narrated: bool = False  # whether the prose tells of a run's moves, which must then stay
    argued: bool = False  # whether it may rest on what the best route is
    signed: bool = False  # whether it may say that the answer is positive, or negative
    reasons: list[str] = field(default_factory=list)  # why something stays, for the teacher

    def __bool__(self) -> bool:
        return bool(self.values or self.rewards or self.seed or self.layout)

    def draw(self, draws: Draws, attempt: int) -> Changes | None:
        """Return a student's changes, or None if this attempt gives none that will do.

        Each setting has a stream of its own, so pages that share a world tend to share numbers.
        """

        def stream(name: str) -> Draws | None:
            own = draws.of(attempt, name)
            return own if attempt < FULL_ATTEMPTS or own.below(2) else None

        def pick(name: str, values: Sequence[float] | None) -> float | None:
            return own.choice(values) if values and (own := stream(name)) else None

        drawn = {old: pick(repr(old), values) for old, values in self.rewards.items()}
        sizes = {old: new for old, new in drawn.items() if new is not None}
        sizes = dict(zip(sizes, sorted(sizes.values()), strict=True))
        ranks = [sizes.get(old, old) for old in self.ranked]
        if ranks != sorted(set(ranks)):
            return None
        seeds, walls = self.seed and stream("seed"), self.layout and stream("layout")
        return Changes(
            gamma=pick("gamma", self.values.get("gamma")),
            slip=pick("slip", self.values.get("slip")),
            alpha=pick("alpha", self.values.get("alpha")),
            seed=1 + seeds.below(9999) if seeds else 0,
            rewards=tuple(sizes.items()),
            layout=moved_walls(self.world, self.named, walls) if walls else (),
        )


def shown_prose(page: Page) -> Iterator[str]:
    """Yield the texts of a page that a student's file holds, in every language."""
    asked = page.question or page.task
    choices = page.question.choices if page.question else ()
    for text in (page.title, page.text, page.trial, *(each.text for each in choices)):
        yield from text.values()
    yield from asked.text.values() if asked else ()


def unnamed_state(page: Page) -> str:
    """Return the label of the state that a page asks about, if none of its texts names it."""
    asked = page.question and (page.question.answer or page.question.choices[0].score)
    if not asked or asked.state is None:
        return ""
    scores = [each.score for each in page.question.choices if each.score] if page.question else []
    if any(each.state != asked.state for each in scores):
        return ""
    prose, label = " ".join(shown_prose(page)), page.world.state_label(asked.state)
    is_named = label.casefold() in prose.casefold() or asked.state in _named_places(
        page.world, prose
    )
    return "" if is_named else label


def all_quantities(page: Page) -> list[Quantity]:
    wants = page.task.wants if page.task else ()
    asked = [*(each.quantity for each in wants), *(each.above for each in wants if each.above)]
    return [*quantities_of(page).values(), *asked]


def spread(low: float, high: float) -> list[float]:
    """Return the round numbers from `low` to `high`: a few dozen, where there is room."""
    first, last = Decimal(f"{low:.9g}"), Decimal(f"{high:.9g}")
    if first == last:
        return [float(first)]
    steps = (Decimal(each).scaleb((last - first).adjusted() - 2) for each in (5, 10, 50))
    step = next(each for each in steps if (last - first) / each <= _MOST_VALUES)
    counts = range(int(first / step) - 1, int(last / step) + 2)
    return [float(count * step) for count in counts if first <= count * step <= last]


def freedom_of(pages: Sequence[Page], scene: Sequence[Page]) -> Freedom:
    """Return what may vary on the last of `pages`, which lead up to its question.

    `scene` is all the pages of the lesson that have its map.
    """
    page, world = pages[-1], pages[-1].world
    asked = [quantity for each in pages for quantity in all_quantities(each)]
    prose = "\n.\n".join(words for each in pages for words in shown_prose(each))
    found = [quote for quote in quotes.quotes_in(prose) if quote.size]
    subjects = {state for each in asked for state in (each.state, each.to) if state is not None}
    named = _named_places(world, prose)
    freedom = Freedom(world, named=frozenset(subjects | named))
    settings = _settings(page)
    wanted = dict.fromkeys(VARIABLES) if page.vary is None else page.vary
    wanted = {name: wanted[name] for name in wanted if name in _relevant(page, asked)}
    if page.vary is None:
        explained = _plain_numbers(pages, asked).union(*settings.values())
        for (start, end), size, role in found:
            if role == "sum" or (role in ("other", "reward", "chance") and size not in explained):
                reason = tr(
                    "Its text quotes {number}, which may be a result.", number=prose[start:end]
                )
                return Freedom(world, reasons=[reason])

    exploring = _exploring_chances(page, asked)

    def is_free(role: str, sizes: Sequence[float]) -> bool:
        for (start, end), size, other in found:
            doubtful = other in ("other", "word", "sum") or (
                other == "chance" and size in exploring
            )
            stray = size in sizes and doubtful
            # "With γ = 0.99 it would be more" compares another value with the page's.
            if stray or (other == role and role in ("gamma", "alpha") and size not in sizes):
                text = " ".join(prose[start:end].split())
                freedom.reasons.append(tr("“{text}” in its text may mean a setting.", text=text))
                return False
        return True

    for name, role in (("gamma", "gamma"), ("slip", "chance"), ("alpha", "alpha")):
        if name in wanted and settings[name]:
            span = wanted[name] or _usual_range(name, settings[name][0], page.vary is not None)
            if span and _can_be_told(name, settings[name], prose) and is_free(role, settings[name]):
                freedom.values[name] = spread(*span)
    if "rewards" in wanted and page.vary is None and quotes.compares_rewards(prose):
        freedom.reasons.append(tr("Its text compares one reward with another."))
    elif "rewards" in wanted:
        quoted = {quote.size for quote in found if quote.role == "reward"}
        low, high = wanted["rewards"] or (0.5, 2.5)
        freedom.ranked = _rewards_in_play(world, settings["rewards"], quoted)
        free = [size for size in freedom.ranked if is_free("reward", [size])]
        freedom.rewards = {size: spread(low * size, high * size) for size in free}
    runs = [each for each in asked if needs_run(each) and each.learner.algorithm.moves]
    tells = quotes.narrates(prose) or bool(named - subjects)
    freedom.narrated = tells and any(map(_is_short, runs))
    if "seed" in wanted and runs and not (freedom.narrated or quotes.names_seed(prose)):
        # An average over many runs is meant to be the same whatever the seed.
        freedom.seed = page.vary is not None or all(each.runs == 1 for each in runs)
    freedom.signed = quotes.names_sign(prose)
    described = _is_described(scene, asked, subjects)
    freedom.argued = page.vary is None and (described or not world.has_map)
    if "layout" in wanted and can_move_walls(world) and not any(each.actions for each in asked):
        freedom.layout = page.vary is not None or not described
    return freedom


def _settings(page: Page) -> dict[str, list[float]]:
    """Return the sizes by which a text may quote each setting that this page has."""
    world, (algorithm, parameters, _) = page.world, page.learners[0]
    rate = next((each for each in algorithm.parameters if each.name == "alpha"), None)
    has_rate = len(page.learners) == 1 and rate and rate.matters(parameters)
    return {
        "gamma": [world.gamma],
        "slip": quotes.slip_chances(world.rules.slip) if world.has_map else [],
        "alpha": [float(parameters["alpha"] or 0)] if has_rate else [],
        "rewards": reward_sizes(world),
    }


def _can_be_told(name: str, sizes: Sequence[float], prose: str) -> bool:
    """Whether the prose could give another value of a setting by other digits alone."""
    if name == "slip":
        return len(set(sizes)) == 3 and not quotes.spells_odds(prose)
    return name != "gamma" or not quotes.implies_discount(prose)


def _exploring_chances(page: Page, asked: Sequence[Quantity]) -> set[float]:
    """Return the chances that a text may quote for exploring, which a slip's may equal."""
    rates = [each.parameters.get("epsilon") for each in page.learners]
    rates += [each.epsilon for each in asked]
    return {
        size for each in rates if isinstance(each, float) for size in quotes.slip_chances(each)[:2]
    }


def _relevant(page: Page, asked: Sequence[Quantity]) -> set[str]:
    """Return the variables that the answer can depend on, and that the page does not itself set."""
    task, names = page.task, set(VARIABLES)
    if page.question and (answer := page.question.answer):
        names = set(_DEPENDS.get(answer.kind, names))
    if not (any(map(needs_run, asked)) or (task and task.kind == "log")):
        names -= {"alpha", "seed"}
    if task and task.kind == "world":
        names -= {"layout"}
    taken = [*(task.change if task else ()), *(n for q in asked for n in own_rules(q, page.world))]
    return names - {"rewards" if name.endswith("_reward") else name for name in taken}


def _plain_numbers(pages: Sequence[Page], asked: Sequence[Quantity]) -> set[object]:
    """Return the numbers that a text may quote without telling a result."""
    numbers: set[object] = {1}
    for quantity in asked:
        numbers |= {quantity.steps, quantity.episodes, quantity.runs, quantity.epsilon}
        numbers |= {quantity.skip, quantity.skip + 1}
        if quantity.state is not None and not quantity.world.has_map:
            label = quantity.world.state_label(quantity.state)
            numbers |= {quote.size for quote in quotes.quotes_in(label)}
    learners = [each for page in pages for each in page.learners]
    defaults = {
        (each.algorithm, p.name, p.default) for each in learners for p in each.algorithm.parameters
    }
    numbers |= {
        value
        for each in learners
        for name, value in each.parameters.items()
        if name in ("alpha", "epsilon") or (each.algorithm, name, value) not in defaults
    }
    world = pages[-1].world
    if not world.has_map and len(world.contents) <= _MOST_ROWS:
        numbers |= set(world.contents["probability"].tolist())  # which never vary
    own = [value for each in asked for value in own_rules(each, world).values()]
    return numbers | {abs(value) for value in own if isinstance(value, float)}


def _usual_range(name: str, value: float, is_asked: bool) -> tuple[float, float] | None:
    """A value of 0 or 1 makes a problem of its own kind, so it stays unless the teacher says."""
    if not 0 < value < 1:
        return (
            {"gamma": (0.7, 0.95), "slip": (0.05, 0.3), "alpha": (0.2, 0.8)}[name]
            if is_asked
            else None
        )
    if name == "gamma":
        return max(value - 2.5 * (1 - value), value - 0.25, value / 2), min(
            value + 0.2, (1 + value) / 2
        )
    return value / 2, min(2.5 * value, (1 + value) / 2, max(value, 0.45) if name == "slip" else 1)


def _rewards_in_play(world: World, sizes: list[float], quoted: set[float]) -> list[float]:
    if not world.has_map and len(world.contents) > _MOST_ROWS:
        return []
    # In a table, those that the text quotes are the ones that the student can read off.
    if not world.has_map and quoted.intersection(sizes):
        return [size for size in sizes if size in quoted]
    return sizes if len(sizes) <= _MOST_SIZES else []


def _named_places(world: World, prose: str) -> set[int]:
    if not world.has_map:
        return set()
    shape = world.space.shape
    cells = [(int(row[:9]), int(col[:9])) for row, col in quotes.CELL.findall(prose)]
    return {row * shape[1] + col for row, col in cells if np.less((row, col), shape).all()}


def _is_short(quantity: Quantity) -> bool:
    limits: Mapping[int, int | None] = {100: quantity.steps, 5: quantity.episodes}
    return quantity.runs == 1 and any(n is not None and n <= most for most, n in limits.items())


def _is_described(scene: Sequence[Page], asked: Sequence[Quantity], subjects: set[int]) -> bool:
    """Whether any page with this map says something that moving a wall could make false."""
    prose = "\n.\n".join(words for page in scene for words in shown_prose(page))
    elsewhere = [quantity for page in scene for quantity in all_quantities(page)]
    subjects = subjects | {each.state for each in elsewhere if each.state is not None}
    budgets = _plain_numbers(scene, [*asked, *elsewhere])
    counts = {quote.size for quote in quotes.quotes_in(prose) if quote.role == "count"}
    others = _named_places(scene[0].world, prose) - subjects
    return quotes.describes_layout(prose) or bool(counts - budgets or others)

"""How one student's page differs from the lesson's, and the page that results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.studies.teaching.lesson import LearnerSpec, Page, Quantity
from gridstudio.world.cells import Kind
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld


@dataclass(frozen=True)
class Changes:
    """What is unset stays as the lesson has it."""

    gamma: float | None = None
    slip: float | None = None
    alpha: float | None = None
    seed: int = 0  # added to each learner's
    # Old and new sizes. Rewards of one size change together, and keep their signs.
    rewards: tuple[tuple[float, float], ...] = ()
    layout: tuple[int, ...] = ()  # the places where floor becomes wall, or wall floor

    @property
    def names(self) -> list[str]:
        """The `VARIABLES` that it changes."""
        unchanged = vars(Changes())
        return [name for name, value in vars(self).items() if value != unchanged[name]]


def same_map(first: Page, second: Page) -> bool:
    ours, theirs = first.world, second.world
    alike = type(ours) is type(theirs) and ours.space.layout == theirs.space.layout
    return alike and np.array_equal(ours.painted(), theirs.painted())


def reward_rules(world: World) -> dict[str, float]:
    """Return the rules for the rewards that a grid can pay, by name."""
    if not isinstance(world, GridWorld):
        return {}
    unpainted = np.unique(world.kinds[np.isnan(world.cells["reward"])]).tolist()
    names = ["step_reward", *(Kind(kind).reward_rule for kind in unpainted), "bump_reward"]
    rewards = {name: getattr(world.rules, name, None) for name in names}
    return {name: reward for name, reward in rewards.items() if reward is not None}


def reward_sizes(world: World) -> list[float]:
    """Return the sizes of a world's rewards, without 0, the smallest first."""
    sizes = np.abs([*reward_rules(world).values(), *np.unique(world.contents["reward"])])
    return sorted(set(sizes[sizes > 0].tolist()))


def changed_world(world: World, changes: Changes) -> World:
    world, sizes = world.copy(), dict(changes.rewards)
    rules = {
        name: float(np.copysign(sizes[abs(reward)], reward))
        for name, reward in reward_rules(world).items()
        if abs(reward) in sizes
    }
    named = {"gamma": changes.gamma, "slip": changes.slip}
    rules |= {name: value for name, value in named.items() if value is not None}
    world.rules = world.rules.changed(**rules)
    if sizes and not isinstance(world, GridWorld):
        world.transitions = world.transitions.copy()  # a builder's rows are shared
    rewards = world.contents["reward"]
    for places, size in [(np.abs(rewards) == old, new) for old, new in sizes.items()]:
        rewards[places] = np.copysign(size, rewards[places])
    for place in changes.layout:
        assert isinstance(world, GridWorld)
        cell = divmod(place, world.cols)
        world.kinds[cell] = Kind.FLOOR if world.kinds[cell] == Kind.WALL else Kind.WALL
    return world


def changed_page(page: Page, changes: Changes) -> Page:
    """Return a page with its world, learners and quantities changed. Its texts stay."""
    if changes == Changes():
        return page
    rate = {} if changes.alpha is None else {"alpha": changes.alpha}
    learners = [
        LearnerSpec(algorithm, {**parameters, **rate}, (seed + changes.seed) % 2**32)
        for algorithm, parameters, seed in page.learners
    ]
    return page_with(page, changed_world(page.world, changes), learners)


def page_with_settings(page: Page, settings: Mapping[str, object], world: World) -> Page:
    """Return a page on a copy of `world`, with rules and its first learner's parameters set."""
    rules = {name: settings[name] for name in settings if name in world.rules.as_dict()}
    world = world.copy()
    world.rules = page.world.rules.changed(**rules)
    algorithm, parameters, seed = page.learners[0]
    given = {name: settings[name] for name in settings if name not in rules}
    first = LearnerSpec(algorithm, algorithm.resolve({**parameters, **given}), seed)
    return page_with(page, world, [first, *page.learners[1:]])


def page_with(page: Page, world: World, learners: Sequence[LearnerSpec]) -> Page:
    """Return a page that asks the same of another world and other learners."""

    def moved(quantity: Quantity) -> Quantity:
        index = next(at for at, each in enumerate(page.learners) if each is quantity.learner)
        return _moved(quantity, page.world, world, learners[index])

    question, task = page.question, page.task
    if question:
        choices = (
            replace(each, score=each.score and moved(each.score)) for each in question.choices
        )
        answer = question.answer and moved(question.answer)
        question = replace(question, answer=answer, choices=tuple(choices))
    if task:
        wants = (
            replace(each, quantity=moved(each.quantity), above=each.above and moved(each.above))
            for each in task.wants
        )
        task = replace(task, wants=tuple(wants))
    facts = {name: moved(quantity) for name, quantity in page.facts.items()}
    return replace(
        page, world=world, learners=tuple(learners), question=question, task=task, facts=facts
    )


def own_rules(quantity: Quantity, world: World) -> dict[str, object]:
    """Return the rules in which a quantity's world differs from its page's."""
    usual = world.rules.as_dict()
    rules = quantity.world.rules.as_dict()
    return {name: value for name, value in rules.items() if value != usual[name]}


def _moved(quantity: Quantity, old: World, new: World, learner: LearnerSpec) -> Quantity:
    """States and actions are found again by their names."""
    if rules := own_rules(quantity, old):
        new = new.copy()
        new.rules = new.rules.changed(**rules)

    def find(index: int, before: Sequence[object], now: Sequence[object]) -> int:
        if before[index] not in now:
            raise InputError(tr("The world has no '{name}'.", name=before[index]))
        return now.index(before[index])

    def state(index: int | None) -> int | None:
        if index is None or new.has_map:
            return index
        return find(index, old.space.layout, new.space.layout)

    def action(index: int) -> int:
        return find(index, quantity.world.action_names, new.action_names)

    return replace(
        quantity,
        world=new,
        learner=learner,
        state=state(quantity.state),
        to=state(quantity.to),
        action=None if quantity.action is None else action(quantity.action),
        actions=tuple(map(action, quantity.actions)),
    )

"""The last tick, in words and as equations, from what the kernel recorded."""

from dataclasses import dataclass

from gridstudio.core.numbers import number
from gridstudio.core.text import later, tr
from gridstudio.engine.explaining.lines import (
    EXTREMES,
    Assumption,
    Line,
    Term,
    Token,
    spaced,
    symbols_of,
)
from gridstudio.engine.parts.acting import DICTATED, EXPLORED, GREEDY, SAMPLED
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.engine.parts.off_policy import OffPolicy
from gridstudio.runs.run import Run
from gridstudio.world.edits import World

_MANNERS = {
    GREEDY: later("{state} {action} → {next_state}, greedy; reward {reward}."),
    EXPLORED: later("{state} {action} → {next_state}, explored; reward {reward}."),
    SAMPLED: later("{state} {action} → {next_state}, drawn from the policy; reward {reward}."),
    DICTATED: later("{state} {action} → {next_state}, as told; reward {reward}."),
}


@dataclass(frozen=True)
class Explanation:
    """What the last tick did. Its text is translated, and plain: it may hold users' names."""

    story: list[str]  # what happened
    lines: list[Line]  # none if this tick updated nothing
    assumptions: list[str]  # which next action the update counted on
    moved: bool = False  # whether the tick made a move

    def as_text(self, digits: int = 6) -> str:
        equations = [f"{symbols(line)} = {numbers(line, digits)}" for line in self.lines]
        remarks = [line.remark for line in self.lines if line.remark]
        return "\n".join([" ".join(self.story), *equations, *remarks, *self.assumptions])


def explain(run: Run) -> Explanation:
    world = run.world
    moved = run.algorithm.moves and 0 < run.agent.moved_at == run.ticks
    story, update = _move_story(run) if moved else [], run.driver.last_update()
    if update is None:
        # A change wipes the record of an update, so after one there may have been an update.
        done = run.config.events_done
        if moved and run.agent.awaiting:
            story.append(tr("The update waits for the next action."))
        elif moved and not run.finished and not (done and run.events[done - 1].tick == run.ticks):
            story.append(tr("No update yet."))
        return Explanation(story, [], [], moved)
    if not moved or update.state != run.agent.state:
        entry = world.state_label(update.state)
        if update.action != NO_ACTION:
            entry += f" {world.action_label(update.action)}"
        story.append(tr("Working on {entry}.", entry=entry))
    if not update.lines:  # the code is a user's class, or has not been run
        value = run.learner.estimate_of(update.state, update.action)
        story.append(tr("Its entry is now {value}.", value=number(value)))
    assumptions = [_assumption(world, made) for made in update.assumptions if _is_news(made)]
    return Explanation(story, update.lines, assumptions, moved)


def shown(tokens: list[Token], digits: int = 6) -> list[str]:
    """Each token with its number in place. A negative one is bracketed after an operator."""
    texts = []
    for before, token in zip(["[", *tokens], tokens, strict=False):
        text = number(token.value, digits) if isinstance(token, Term) else token
        negative = isinstance(token, Term) and token.value < 0
        texts.append(f"({text})" if negative and before not in ("[", ",", *EXTREMES) else text)
    return texts


def symbols(line: Line) -> str:
    return f"{line.result.symbol} ← {spaced(symbols_of(line.expression))}"


def numbers(line: Line, digits: int = 6) -> str:
    working, result = spaced(shown(line.expression, digits)), number(line.result.value, digits)
    return result if working == result else f"{working} = {result}"


def _move_story(run: Run) -> list[str]:
    learner, world = run.agent, run.world
    manner = _MANNERS[learner.manner]
    is_off_policy = isinstance(learner, OffPolicy) and run.parameters["behaviour"] != "same"
    if learner.manner == SAMPLED and is_off_policy:
        manner = later(
            "{state} {action} → {next_state}, drawn from the behaviour; reward {reward}."
        )
    story = [
        tr(
            manner,
            state=world.state_label(learner.state),
            action=world.action_label(learner.action),
            next_state=world.state_label(learner.next_state),
            reward=number(learner.reward),
        )
    ]
    if noise := run.mdp.noise_of(learner.outcome):
        story.append(
            tr(
                "The reward is noisy: its mean is {mean}, its standard deviation {noise}.",
                mean=number(run.mdp.reward[learner.outcome]),
                noise=number(noise),
            )
        )
    which = learner.outcome - run.mdp.outcomes(learner.state, learner.action).start
    story += world.outcome_story(learner.state, learner.action, which)
    if learner.ended:
        story.append(tr("The episode ends."))
    elif learner.truncated:
        story.append(tr("The episode is cut short (truncated) here, at its limit of steps."))
    return story


def _is_news(made: Assumption) -> bool:
    """Return False for what the update before counted on, if it has come true."""
    return not (made.earlier and made.taken in made.assumed)


def _assumption(world: World, made: Assumption) -> str:
    state = world.state_label(made.state)
    assumed = " / ".join(world.action_label(action) for action in made.assumed)
    if made.earlier and made.taken is not None:
        return tr(
            "The update before assumed “{assumed}” at {state}, but the agent chose “{taken}”.",
            state=state,
            assumed=assumed,
            taken=world.action_label(made.taken),
        )
    if len(made.assumed) == len(world.action_names) > 1:
        return tr("At {state}, all actions look equally good so far.", state=state)
    if made.taken is None:
        return tr(
            "The update assumes that the next action, at {state}, is “{assumed}”.",
            state=state,
            assumed=assumed,
        )
    return tr(
        "The update uses “{assumed}” at {state}, which the agent has chosen to do next.",
        state=state,
        assumed=assumed,
    )

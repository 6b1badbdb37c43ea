"""A page's texts as one student reads them: with their own numbers, and with no answer."""

import re
from collections.abc import Mapping, Sequence

from gridstudio.core.text import tr
from gridstudio.studies.teaching.answers import written
from gridstudio.studies.teaching.assignments import quotes
from gridstudio.studies.teaching.assignments.changes import reward_rules, same_map
from gridstudio.studies.teaching.assignments.records import Variant
from gridstudio.studies.teaching.lesson import FIELD, Page, Text, filled, read
from gridstudio.studies.teaching.markup import pieces, plain
from gridstudio.world.rules import RULES

# These go into the lesson's own texts, which hold every language at once.
_WITHHELD = {"en": "(your answer to question {number})", "zh": "（你对第 {number} 题的答案）"}
_AFTER_ANSWERING = re.compile(
    r"Once you have answered.*?(?:\.(?=\s|\Z)|\Z)|作答之后[^。]*。?", re.DOTALL
)
_MOST_LISTED = 6


def student_text(
    text: Text, page: Page, variant: Variant, withheld: Mapping[str, int] = {}
) -> dict[str, str]:
    """Return a text of the lesson's `page`, in each of its languages, with nothing to fill in.

    `withheld` has the facts that would give a question away, with that question's number.
    """
    new, found = quotes.replacements(page, variant.changes), {}
    for code, words in text.items():
        phrase = _WITHHELD.get(code, _WITHHELD["en"])
        in_words = variant.fields | {name: phrase.format(number=n) for name, n in withheld.items()}
        in_formulas = variant.fields | dict.fromkeys(withheld, "?")
        found[code] = "".join(
            filled(piece.source, in_formulas if piece.tex else in_words)
            for piece in pieces(quotes.reworded(words, new))
        )
    return found


def choice_texts(page: Page, variant: Variant) -> list[dict[str, str]]:
    """Return the choices in the student's order."""
    assert page.question
    return [
        student_text(page.question.choices[index].text, page, variant) for index in variant.order
    ]


def trial_text(page: Page) -> Text:
    """Return what to try, without what a lesson uncovers only once its question is answered."""
    texts = {code: _AFTER_ANSWERING.sub("", words).strip() for code, words in page.trial.items()}
    return {code: words for code, words in texts.items() if words}


def remark(text: Text, page: Page, variant: Variant) -> str:
    """Return a hint, reply or explanation in plain words; or none, if it may be false here."""
    unknown = page.facts.keys() - variant.fields.keys()
    for words in text.values():
        if unknown & {*FIELD.findall(words)} or not quotes.survives(words, page, variant.changes):
            return ""
    return as_plain(student_text(text, page, variant))


def as_plain(text: Text) -> str:
    words = plain(read(text)).replace("**", "")
    return " ".join(re.sub(r"(?m)^>", "", words).split())


def own_numbers(page: Page, names: Sequence[str]) -> list[str]:
    """Return these `VARIABLES` of a student's own page, as the student reads them."""
    world, (algorithm, parameters, seed) = page.world, page.learners[0]
    labels = {rule.name: tr(rule.label) for rule in RULES}
    numbers: dict[str, float] = {}
    if "gamma" in names:
        numbers[labels["gamma"]] = world.gamma
    if "rewards" in names:
        numbers |= {labels[name]: reward for name, reward in reward_rules(world).items()}
    if "slip" in names and world.has_map:
        numbers[labels["slip"]] = world.rules.slip
    if "alpha" in names and algorithm.accepts("alpha") and len(page.learners) == 1:
        numbers[tr("Learning rate α")] = float(parameters["alpha"] or 0)
    if "seed" in names and algorithm.moves and len({each.seed for each in page.learners}) == 1:
        numbers[tr("Seed")] = seed
    lines = [f"{label}: {written(float(value), 9)}" for label, value in numbers.items()]
    lines += _drawn_rewards(page) if "rewards" in names else []
    return (
        [*lines, tr("The walls are as the World pane shows them.")] if "layout" in names else lines
    )


def changed_numbers(before: Page, page: Page, names: Sequence[str]) -> list[str]:
    """Return the world's numbers that were others on the page before, if that has the same map."""
    of_world = [name for name in names if name in ("gamma", "rewards", "slip")]
    earlier = own_numbers(before, of_world)
    changed = [line for line in own_numbers(page, of_world) if line not in earlier]
    return changed if same_map(before, page) else []


def _drawn_rewards(page: Page) -> list[str]:
    rewards = page.world.contents["reward"].ravel().tolist()
    own = {at: reward for at, reward in enumerate(rewards) if reward == reward}
    if not own:
        return []
    if page.world.has_map and len(own) <= _MOST_LISTED:
        return [
            tr(
                "Reward at {place}: {reward}",
                place=page.world.state_label(at),
                reward=written(r, 9),
            )
            for at, r in own.items()
        ]
    values = sorted(set(own.values()), reverse=True)
    if len(values) > _MOST_LISTED:
        return [tr("The rewards are as the World pane shows them.")]
    listed = ", ".join(written(each, 9) for each in values)
    return [tr("Rewards, as the World pane shows them: {rewards}", rewards=listed)]

"""The text that the panel shows for one of our own algorithms."""

import re

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.rules.rule import RuleAlgorithm


def editable_copy(original: RuleAlgorithm) -> str:
    """Return a built-in rule as the user's own: renamed, and making no claim to converge."""
    declared, text = original.declaration, original.text or ""
    limit = f'"{declared.converges_to}"'
    hint = tr("Its values are scored once you say what it converges to.")
    was = tr("the original: {limit}", limit=limit)
    text = text.replace(f"={limit})", f"=None)  # {was}").replace("\n@", f"\n# {hint}\n@")
    text = text.replace(f"def {declared.name}(", f"def my_{declared.name}(")
    # The docstring becomes the rule's summary, and the book does not vouch for the copy.
    about = tr("My version of {algorithm}.", algorithm=tr(original.title))
    return re.sub(r"Sutton & Barto, section [\d.]+", about, text)


def nearest_rule(algorithm: Algorithm | None) -> RuleAlgorithm:
    """Return the built-in rule that is most like an algorithm."""
    if algorithm and algorithm.takes_policy:
        name = "td0"
    elif algorithm and algorithm.family is Family.ON_POLICY:
        name = "sarsa"
    else:
        name = "q-learning"
    rule = ALGORITHMS[name]
    assert isinstance(rule, RuleAlgorithm)
    return rule

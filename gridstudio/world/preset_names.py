"""The states, actions and axes that we named, in table presets. Only these are shown translated.

Files, exports and Python keep the English. A preset is known by its title, which saving keeps.
"""

from gridstudio.core.text import later, tr

_SIDES = {later("left"), later("right")}
_WALK = {*_SIDES, later("position"), later("left end"), later("right end")}
NAMES_BY_TITLE = {
    "Braised pork": {
        *(later("hungry"), later("not hungry"), later("full"), later("very fat"), later("ill")),
        *(later("eat pork"), later("exercise"), later("eat vegetables"), later("read")),
    },
    "Recycling robot": {
        *(later("high"), later("low"), later("search"), later("wait"), later("recharge"))
    },
    "Gambler's problem": {later("capital"), later("stake")},
    "Jack's car rental": {
        *(later("cars at first site"), later("cars at second site"), later("cars moved"))
    },
    "Blackjack": {
        *(later("player's sum"), later("dealer's card"), later("usable ace"), later("no")),
        *(later("yes"), later("stick"), later("hit"), later("win"), later("draw"), later("lose")),
    },
    "Maximization bias": {*_SIDES, later("end")},
    "Random walk, 19 states": _WALK,
    "Random walk, 1000 states": _WALK,
    "RiverSwim": {*_SIDES, later("position")},
    "Forest": {later("age"), later("wait"), later("cut")},
    "Ten-armed bandit": {later("bandit"), later("end")},
    "Baird's counterexample": {later("dashed"), later("solid")},
    "Short corridor": {*_SIDES, later("end")},
}


def shown_name(title: str, name: str) -> str:
    """The name of a state or an action of the world with this title, as the user reads it."""
    return tr(name) if name in NAMES_BY_TITLE.get(title, ()) else name

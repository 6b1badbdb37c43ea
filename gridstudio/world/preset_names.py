"""The states and actions that we named, in table presets. Only these are shown translated.

Files, exports and Python keep the English. A preset is known by its title, which saving keeps.
"""

from gridstudio.core.text import later, tr

NAMES_BY_TITLE = {
    "Braised pork": {
        *(later("hungry"), later("not hungry"), later("full"), later("very fat"), later("ill")),
        *(later("eat pork"), later("exercise"), later("eat vegetables"), later("read")),
    },
}


def shown_name(title: str, name: str) -> str:
    """The name of a state or an action of the world with this title, as the user reads it."""
    return tr(name) if name in NAMES_BY_TITLE.get(title, ()) else name

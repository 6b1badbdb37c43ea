"""The `view` of a page: `{ layout = "single", layers = ["rewards"], hide = ["equation"] }`."""

from collections.abc import Collection, Mapping
from enum import Enum
from typing import Any, TypeVar

from gridstudio.core.parameters import Parameter
from gridstudio.files.lessons.quantities import one_of
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, field
from gridstudio.runs.view_choices import Feature, PaneLayout, QView
from gridstudio.studies.teaching.lesson import PageLook, Part

Member = TypeVar("Member", bound=Enum)


def name_of(member: Enum) -> str:
    """Return what a file calls a layout, a lens, a layer or a part."""
    return member.name.lower().replace("_", "-")


def named(key: str, given: Any, kind: type[Member]) -> Member:
    """Return the member that a file names under `key`."""
    members = {name_of(member): member for member in kind}
    return members[one_of(key, given, list(members))]


def read_view(page: Mapping[str, Any]) -> PageLook:
    def several(key: str, kind: type[Member]) -> frozenset[Member]:
        return frozenset(named(key, each, kind) for each in field(data, key, list, []))

    data, usual = field(page, "view", dict, {}), PageLook()
    with at("view"):
        check_keys(data, ("layout", "layers", "q", "graph", "hide"))
        return PageLook(
            named("layout", data.get("layout", name_of(usual.layout)), PaneLayout),
            several("layers", Feature) if "layers" in data else None,
            named("q", data.get("q", name_of(usual.q)), QView),
            bool(Parameter("graph", "", "", False).parse(data.get("graph", False))),
            several("hide", Part),
        )


def view_to_dict(view: PageLook) -> Data:
    """Return the keys in which a view differs from the usual one."""

    def spelled(look: PageLook) -> Data:
        return {
            "layout": name_of(look.layout),
            "layers": None if look.layers is None else _names(look.layers, Feature),
            "q": name_of(look.q),
            "graph": look.graph,
            "hide": _names(look.hidden, Part),
        }

    usual = spelled(PageLook())
    return {key: value for key, value in spelled(view).items() if value != usual[key]}


def _names(chosen: Collection[Enum], kind: type[Enum]) -> list[str]:
    return [name_of(member) for member in kind if member in chosen]

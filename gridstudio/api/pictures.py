"""Pictures of a world, a run or an exact solution. None of this needs a display."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridstudio.api.picture_film import animated_panes, film_of
from gridstudio.api.picture_panels import PANE, Source, encoded, panels_of, save_progress
from gridstudio.api.picture_weights import encoded_workings, run_with_weights
from gridstudio.api.results import Result, require_world
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import later, tr
from gridstudio.drawing.display import Display, Feature, QView
from gridstudio.drawing.export.formats import format_of
from gridstudio.drawing.lenses import Lens
from gridstudio.files.overwriting import Outputs
from gridstudio.files.safe import PathLike, atomic_write, write_bytes
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.runs.workings import UnitsWanted
from gridstudio.world.base import BaseWorld
from gridstudio.world.edits import World

if TYPE_CHECKING:
    from gridstudio.drawing.grid.geometry import View

VIEW = Parameter(
    "view",
    later("What this pane shows"),
    later("Show what is learned, the exact answer, the error, visits, or wrong actions."),
    "learned",
    choices={lens.name.lower().replace("_", "-"): lens.value for lens in Lens},
)
COLOUR = Parameter(
    "colour",
    later("Q values"),
    later("Colour each action by what it gives up in its own cell, or by its value."),
    "loss",
    choices={view.name.lower(): view.value for view in (QView.LOSS, QView.VALUE)},
)
LAYERS = Parameter(
    "layers",
    later("Layers"),
    later("What is drawn on the cells."),
    "values",
    choices={feature.name.lower(): feature.value for feature in Feature},
)
PAGE = Parameter("page", later("Page"), later("Which page of the features."), 1, low=1, high=10**9)
_OF_WEIGHTS = "fits", "features", "weights"
FRAMES = Parameter(
    "frames", later("Frames"), later("The most pictures in an animation."), 60, low=2, high=1000
)
FPS = Parameter(
    "fps", later("Frames a second"), later("How fast an animation plays."), 8.0, low=0.1, high=50
)


@checked
def save_picture(
    source: Source | Result,
    path: PathLike,
    pane: str = "values",
    *,
    view: str = "learned",
    colour: str = "loss",
    layers: str | Sequence[str] | None = None,
    slice: str | Mapping[str, Any] | None = None,
    graph: bool | None = None,
    page: int = 1,
    title: str = "",
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> None:
    """Write a PNG, SVG or PDF, as the name ends. The values of a bare world are its optimum.

    Parameters:
        source: a world, or a result of `solve` or `train`.
        path: the file to write.
        pane: "world", "values", "world-values", "q", "progress" or "all". Of a run with features
            or a network, also "fits" (the four maps), "features" or "weights".
        view: what the heatmaps show of a run: "learned", "exact", "error", "visits" or "wrong".
            With features or a network, also "truth", "best-fit", "td-fit", "change" or "replay".
        colour: whether Q is coloured by "loss" or by "value".
        layers: what is drawn on the cells, as in "values,arrows".
        slice: of states with three or more coordinates, as in "usable ace=yes" or a dict.
        graph: whether a table MDP is drawn as a graph, and not by its coordinates.
        page: of the features or hidden units, which come 32 to a page.
        title: a heading above the pane.
        overwrite: also replace a picture that may be a maze.
        progress: called with the share done. It cancels by raising.

    Example:
        from gridstudio.api.pictures import save_picture

        save_picture(gridstudio.load("cliff-walking"), "cliff.png", pane="world")
    """
    source = _drawable("source", source)
    file_format, pane = format_of(path), str(PANE.parse(pane))
    lens, display = lens_of(view, pane, path), display_of(colour, layers)
    page = PAGE.parse_int(page)
    Outputs(overwrite=overwrite).check_file(path, "picture")
    if pane == "progress":
        save_progress(source, path, progress)
        return
    seen = view_of(_world_of(source), slice, graph)
    if pane in ("features", "weights"):
        run, wanted = run_with_weights(source), UnitsWanted(page - 1, seen.fixed)
        write_bytes(path, encoded_workings(run, pane, file_format, title, wanted, progress))
    else:
        write_bytes(
            path, encoded(source, pane, file_format, title, progress, 3, lens, display, seen)
        )


def _drawable(name: str, source: Source | Result) -> Source:
    if isinstance(source, Result):
        require_world(source.compiled)
        return source.picture_source()
    solved = isinstance(source, tuple) and source and isinstance(source[0], CompiledWorld)
    if not (solved or isinstance(source, BaseWorld | Run)):
        raise refusal(name, tr("a world, or a result of solve or train"), source)
    return source


def _world_of(source: Source) -> World:
    if isinstance(source, tuple):
        return source[0].world
    return source.world if isinstance(source, Run) else source


def view_of(world: World, choice: str | Mapping[str, Any] | None, graph: bool | None) -> "View":
    """How a table MDP is drawn: which slice of it, and whether as a graph."""
    from gridstudio.drawing.coordinates.slices import chosen_slice
    from gridstudio.drawing.grid.geometry import View

    return View(fixed=chosen_slice(world, choice), graph=graph)


def display_of(colour: str, layers: str | Sequence[str] | None) -> Display:
    """What to draw. Q is coloured by "loss" or by "value"; `layers` is as in "values,arrows"."""
    display = Display(q=QView[str(COLOUR.parse(colour)).upper()])
    if layers is None:
        return display
    listed = isinstance(layers, list | tuple | set | frozenset)
    names = layers if listed else str(layers).replace(",", " ").split()
    return replace(
        display, features=frozenset(Feature[str(LAYERS.parse(name)).upper()] for name in names)
    )


def lens_of(view: str, pane: str, path: PathLike) -> Lens:
    lens = Lens[str(VIEW.parse(view)).upper().replace("-", "_")]
    animated = Path(path).suffix.lower() == ".gif"
    if lens is not Lens.LEARNED and (animated or pane in ("world", "progress", *_OF_WEIGHTS)):
        raise InputError(
            tr("The view '{view}' is for still pictures of the values and q panes.", view=view)
        )
    return lens


def notebook_png(source: Source) -> bytes:
    """Return the PNG that a notebook shows: a world as it looks, or a result's values."""
    return encoded(source, "world" if isinstance(source, BaseWorld) else "values", "png", ratio=1)


@checked
def save_animation(
    run: Source | Result,
    path: PathLike,
    pane: str = "all",
    *,
    frames: int = 60,
    fps: float = 8,
    colour: str = "loss",
    layers: str | Sequence[str] | None = None,
    slice: str | Mapping[str, Any] | None = None,
    graph: bool | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> None:
    """Write a GIF of the run, played again from its start.

    Parameters:
        run: a result of `train`, or of a planner.
        path: the file to write, ending in .gif.
        pane: as for `save_picture`, but not "progress". "all" is the world and its values.
        frames, fps: the most pictures, and how many play in a second.
        colour, layers, slice, graph, overwrite, progress: as for `save_picture`.

    Example:
        from gridstudio.api.pictures import save_animation

        save_animation(gridstudio.train("cliff-walking", "sarsa", 20), "sarsa.gif", frames=4)
    """
    from gridstudio.drawing.export.film import write_gif
    from gridstudio.drawing.export.offscreen import with_qt

    run, pane = _drawable("run", run), str(PANE.parse(pane))
    display = display_of(colour, layers)
    count, speed = FRAMES.parse_int(frames), FPS.parse_float(fps)
    if Path(path).suffix.lower() != ".gif":
        raise InputError(tr("An animation's name must end in .gif: {path}", path=path))
    if pane == "progress":
        raise InputError(tr("An animation can show the world, values or q, but not progress."))
    if pane in _OF_WEIGHTS:
        raise InputError(tr("The pane '{pane}' is for still pictures.", pane=pane))
    if not isinstance(run, Run) or not run.ticks:
        raise InputError(tr("There is nothing to animate: run an algorithm first."))
    Outputs(overwrite=overwrite).check_file(path, "picture")
    seen = view_of(run.world, slice, graph)
    panes = [pane] if pane != "all" else animated_panes(run.world, graph)
    last = [replace(each, display=display, view=seen) for each in panels_of(run, panes, progress)]
    with atomic_write(path) as draft:
        with_qt(write_gif, draft.name, last, speed, film_of(run, count, progress))

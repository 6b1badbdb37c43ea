"""Pictures of a world, a run or an exact solution. None of this needs a display."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import numpy as np

from gridstudio.api.results import Result, require_world
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import later, tr
from gridstudio.drawing.display import Display, Feature, QView
from gridstudio.drawing.export.formats import format_of
from gridstudio.drawing.lenses import Lens, caption, look_through
from gridstudio.files.overwriting import Outputs
from gridstudio.files.safe import PathLike, atomic_write
from gridstudio.mdp.exact import Exact
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.live.frames import Learned
from gridstudio.runs.reference import optimal_return, reference
from gridstudio.runs.run import Run, Until
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.world.base import BaseWorld
from gridstudio.world.edits import World
from gridstudio.world.table import TableWorld

if TYPE_CHECKING:
    from gridstudio.drawing.export.figure import Panel
    from gridstudio.drawing.export.film import Moment
    from gridstudio.drawing.grid.geometry import View

Source = World | Run | tuple[CompiledWorld, Exact | Tables]

_TITLES = {"world": later("World"), "values": later("Values"), "q": later("Q values")}
PANE = Parameter(
    "pane",
    later("Pane"),
    later("What the picture shows."),
    "values",
    choices=_TITLES
    | {
        "world-values": later("World and values"),
        "progress": later("Progress"),
        "all": later("All panes"),
    },
)
VIEW = Parameter(
    "view",
    later("What this pane shows"),
    later("Show what is learned, the exact answer, the error, visits, or wrong actions."),
    "learned",
    choices={lens.name.lower(): lens.value for lens in Lens},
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
    title: str = "",
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> None:
    """Write a PNG, SVG or PDF, as the name ends. The values of a bare world are its optimum.

    Parameters:
        source: a world, or a result of `solve` or `train`.
        path: the file to write.
        pane: "world", "values", "world-values", "q", "progress" or "all".
        view: what the heatmaps show of a run: "learned", "exact", "error", "visits" or "wrong".
        colour: whether Q is coloured by "loss" or by "value".
        layers: what is drawn on the cells, as in "values,arrows".
        slice: of states with three or more coordinates, as in "usable ace=yes" or a dict.
        graph: whether a table MDP is drawn as a graph, and not by its coordinates.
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
    Outputs(overwrite=overwrite).check_file(path, "picture")
    if pane == "progress":
        _save_progress(source, path, progress)
    else:
        seen = view_of(_world_of(source), slice, graph)
        _write(path, _encoded(source, pane, file_format, title, progress, 3, lens, display, seen))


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
    lens = Lens[str(VIEW.parse(view)).upper()]
    animated = Path(path).suffix.lower() == ".gif"
    if lens is not Lens.LEARNED and (animated or pane in ("world", "progress")):
        raise InputError(
            tr("The view '{view}' is for still pictures of the values and q panes.", view=view)
        )
    return lens


def notebook_png(source: Source) -> bytes:
    """Return the PNG that a notebook shows: a world as it looks, or a result's values."""
    return _encoded(source, "world" if isinstance(source, BaseWorld) else "values", "png", ratio=1)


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
    if not isinstance(run, Run) or not run.ticks:
        raise InputError(tr("There is nothing to animate: run an algorithm first."))
    Outputs(overwrite=overwrite).check_file(path, "picture")
    seen = view_of(run.world, slice, graph)
    panes = [pane] if pane != "all" else _animated_panes(run.world, graph)
    last = [replace(each, display=display, view=seen) for each in _panels(run, panes, progress)]
    with atomic_write(path) as draft:
        with_qt(write_gif, draft.name, last, speed, _film(run, count, progress))


def _animated_panes(world: World, graph: bool | None) -> list[str]:
    """A bare plot of coordinates has little to show, so there the policy has its room."""
    from gridstudio.drawing.coordinates.state_axes import StateAxes
    from gridstudio.drawing.pane import subject_of

    by_axes = not world.has_map and isinstance(subject_of(world, graph), StateAxes)
    return ["world-values", "q"] if by_axes else ["world", "values"]


def _write(path: PathLike, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def _snapshot(
    source: Run | tuple[CompiledWorld, Exact | Tables], progress: Progress
) -> tuple[World, Snapshot]:
    if isinstance(source, Run):
        values = views.policy_values(source, progress)
        snapshot = views.whole_snapshot(source, values)
        if source.algorithm.moves and np.count_nonzero(source.mdp.playing) == 1:
            pulls = source.agent.visits[snapshot.states]  # a bandit's
            snapshot = replace(snapshot, tables=replace(snapshot.tables, pair_visits=pulls))
        return source.world, snapshot
    compiled, shown = source
    if isinstance(shown, Exact):
        return compiled.world, views.exact_snapshot(compiled, shown)
    from gridstudio.runs.route import greedy_route

    region = Region.whole(compiled.space)
    states = views.states_in(compiled.world, region, compiled.mdp.states)
    visits = None if shown.visits is None else shown.visits[states]
    parts = shown.values[states], shown.q[states], shown.playing[states], visits
    route = greedy_route(compiled.world, compiled.mdp, shown.q)
    tables = Tables(*parts, ties=shown.best[states])
    return compiled.world, Snapshot(region, tables, route=route, states=states)


def _panels(source: Source, panes: list[str], progress: Progress) -> list["Panel"]:
    from gridstudio.drawing.export.figure import Panel
    from gridstudio.drawing.scale import ColourScale
    from gridstudio.drawing.scene import PaneKind

    if not isinstance(source, Run | tuple):
        if panes == ["world"]:
            return [Panel(PaneKind.WORLD, source, None)]
        compiled = CompiledWorld.of(source)
        source = compiled, compiled.optimum(progress)
    world, snapshot = _snapshot(source, progress)
    scale = ColourScale()
    return [Panel(PaneKind(pane), world, snapshot, scale) for pane in panes]


def _encoded(
    source: Source,
    pane: str,
    file_format: str,
    title: str = "",
    progress: Progress = no_progress,
    ratio: int = 3,
    lens: Lens = Lens.LEARNED,
    display: Display = Display(),  # noqa: B008 - it is frozen
    seen: "View | None" = None,
) -> bytes:
    from gridstudio.drawing.export.figure import encode
    from gridstudio.drawing.export.offscreen import with_qt

    plot = None
    if pane == "all":
        titles = {
            name: f"{title}: {tr(each)}" if title else tr(each) for name, each in _TITLES.items()
        }
        if isinstance(source, Run) and source.episodes:
            with TemporaryDirectory() as folder:
                _save_progress(source, Path(folder, "plot.png"), progress)
                plot = Path(folder, "plot.png").read_bytes()
    else:
        titles = {pane: title}
    panels = _panels(source, list(titles), progress)
    # In a still picture, a ring round the last update would only puzzle the reader.
    still = panels[0].snapshot and replace(panels[0].snapshot, updated=None)
    if still and isinstance(source, Run) and source.algorithm.moves and source.agent.over:
        still = replace(still, agent=None)  # it would hide the goal
    panels = [
        replace(each, snapshot=still, title=titles[each.kind.value], display=display)
        for each in panels
    ]
    panels = [replace(each, view=seen or each.view) for each in panels]
    if lens is Lens.LEARNED and still and isinstance(source, Run) and _is_curve(source):
        exact = reference(source.compiled, source.algorithm, source.config, progress)
        learned = Learned(source.algorithm, source.compiled, still)
        against, _ = look_through(lens, learned, exact, by_action=False)
        panels = [replace(each, snapshot=against) for each in panels]
    if lens is not Lens.LEARNED:
        panels = list(_through(lens, source, panels, progress))
    progress(None)
    return with_qt(encode, panels, plot, file_format, ratio)


def _is_curve(run: Run) -> bool:
    """Whether a run's values are drawn as a curve, which has the exact one beside it."""
    coordinates = run.world.coordinates if isinstance(run.world, TableWorld) else None
    return run.algorithm.scored and coordinates is not None and len(coordinates.axes) == 1


def _through(
    lens: Lens, source: Source, panels: list["Panel"], progress: Progress
) -> Iterator["Panel"]:
    """The heatmaps among these panels as the window shows them, each saying what it is."""
    from gridstudio.drawing.scale import ColourScale

    run = source if isinstance(source, Run) else None
    if lens is Lens.VISITS and not (run and run.algorithm.moves):
        raise InputError(tr("There are no visits to show: run an algorithm that takes steps."))
    if isinstance(source, tuple) and isinstance(source[1], Tables):
        raise InputError(tr("To see your own table beside the exact one, draw its check."))
    if run is None and lens is not Lens.EXACT:
        raise InputError(tr("There is nothing to compare: run an algorithm first."))
    expected = None
    if run and lens.needs_reference:
        expected = reference(run.compiled, run.algorithm, run.config, progress)
    for panel in panels:
        pane, snapshot, note = panel.kind.value, panel.snapshot, ""
        if pane == "world":
            yield panel
            continue
        if run and snapshot:
            if lens is Lens.VISITS:
                counted = replace(snapshot.tables, pair_visits=run.agent.visits[snapshot.states])
                snapshot = replace(snapshot, tables=counted)
            learned = Learned(run.algorithm, run.compiled, snapshot)
            snapshot, note = look_through(lens, learned, expected, by_action=pane == "q")
        title = caption(panel.title or tr(PANE.choices[pane]), lens, note)
        yield replace(panel, snapshot=snapshot, scale=ColourScale(lens.scale), title=title)


def _save_progress(run: Source, path: PathLike, progress: Progress) -> None:
    from gridstudio.drawing.charts.live import Plotted, measures_of, progress_figure
    from gridstudio.drawing.charts.plots import save_plot
    from gridstudio.runs.recording import replayed_course

    charts = []
    if isinstance(run, Run) and run.steps:
        algorithm = run.algorithm
        controls = algorithm.moves and algorithm.controls
        optimum = optimal_return(run.compiled, progress) if controls else None
        learners = [Plotted(tr(algorithm.title), algorithm.moves, replayed_course(run, progress))]
        charts = progress_figure(learners, measures_of(learners)[0], optimum)
    if not charts or charts[0].empty:
        raise InputError(tr("There is no progress to plot: run an algorithm for an episode first."))
    save_plot(charts, path)


def _moments(run: Run, count: int) -> list[Until]:
    """Return the moments at which an animation shows the run.

    They are closer together at first, where most is learned. A planner's follow whole sweeps.
    """
    by_sweep = not run.algorithm.moves and run.episodes >= 3
    total = run.episodes if by_sweep else run.ticks
    steps = np.arange(min(count, total + 1))
    spread = steps + np.round((total - steps[-1]) * (steps / steps[-1]) ** 2).astype(int)
    early = [Until(run.ticks, episodes=at) if by_sweep else Until(at) for at in spread.tolist()]
    return [*early[:-1], Until(run.ticks)]


def _film(run: Run, count: int, progress: Progress) -> Iterator["Moment"]:
    from gridstudio.drawing.export.film import Moment

    replay, moments = run.again(progress), _moments(run, count)
    for index, until in enumerate(moments):

        def report(_: float | None, share: float = index / len(moments)) -> None:
            progress(share)

        report(None)
        replay.run_until(until, report)
        yield Moment(*_snapshot(replay, report), _caption(replay))


def _caption(run: Run) -> str:
    if run.algorithm.moves:
        return tr(
            "Episodes: {episodes:,}   Steps: {steps:,}", episodes=run.episodes, steps=run.steps
        )
    return tr("Sweeps: {sweeps:,}   Backups: {steps:,}", sweeps=run.episodes, steps=run.steps)

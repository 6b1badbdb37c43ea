"""The way in: the picture of a whole pane, for any world, on any surface."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridstudio.drawing.coordinates.picture import AxesPicture
from gridstudio.drawing.coordinates.state_axes import StateAxes, has_axes, reads_better_as_graph
from gridstudio.drawing.display import Display
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.picture import TablePicture
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.picture import GridPicture
from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import Style
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld

Subject = Terrain | StateGraph | StateAxes
Picture = GridPicture | TablePicture | AxesPicture


def subject_of(world: World, graph: bool | None = None) -> Subject:
    """What all the pictures of a world share. `graph` is as in a `View`."""
    if isinstance(world, GridWorld):
        return Terrain(world)
    if graph or not has_axes(world) or (graph is None and reads_better_as_graph(world)):
        return StateGraph(world)
    return StateAxes(world)


def picture_of(kind: PaneKind, subject: Subject, keep: bool = False) -> Picture:
    if isinstance(subject, Terrain):
        return GridPicture(kind, subject, keep)
    if isinstance(subject, StateAxes):
        return AxesPicture(kind, subject, keep)
    return TablePicture(kind, subject, keep)


def paint_pane(
    painter: QPainter,
    rect: QRectF,
    kind: PaneKind,
    world: World,
    snapshot: Snapshot | None,
    style: Style,
    scale: ColourScale | None = None,
    view: View | None = None,
    display: Display | None = None,
    awaits_run: bool = True,
) -> None:
    """Draw a pane with its row and column numbers, colour bar and legend.

    A `scale` takes account of this snapshot and then forgets it, but keeps its ends, so one
    that is passed for every frame of a film holds still. For a sharper image, raise the
    device pixel ratio of the image; do not scale the painter.
    """
    view, scale = view or View(), scale or ColourScale()
    picture = picture_of(kind, subject_of(world, view.graph))
    picture.observe(snapshot and snapshot.within_reach, scale)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    shown = snapshot, style, scale.seen_by(picture), view
    scene = Scene(*shown, awaits_run=awaits_run, display=display or Display())
    picture.paint(painter, QRectF(rect), scene)
    painter.restore()
    scale.forget(picture)

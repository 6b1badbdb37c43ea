"""What the panes share: zoom, pan, hover, and all that is drawn over every one of them."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRect, Signal
from PySide6.QtWidgets import QWidget

from gridstudio.core.arrays import Ints
from gridstudio.core.text import tr
from gridstudio.drawing.coordinates.state_axes import StateAxes, has_axes
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.grid.geometry import Geometry, View, odd_stride, stride_for
from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.drawing.lenses import Lens, scale_of
from gridstudio.drawing.pane import subject_of
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.drawing.scene import Accents, Entry
from gridstudio.gui.document import Document
from gridstudio.gui.panes.canvas import CanvasListener, Cell, GraphTool, Preview
from gridstudio.gui.panes.slicer import Slicer
from gridstudio.gui.shell.commands import Command
from gridstudio.runs.snapshot import Region
from gridstudio.world.edits import Edit, Replace, World
from gridstudio.world.grid import Paint
from gridstudio.world.table import TableWorld

_WHOLE = 4096  # a world of up to this many cells is always taken whole, so panning lacks nothing
_MOST_SAMPLES = 130_000
_LARGEST_CELL = 260
_ZOOM_STEP = 1.5


class GridPane(Protocol):
    """A pane, as the viewport knows it."""

    def cell_geometry(self, view: View | None = None) -> Geometry | None: ...

    def zoom_geometry(self, view: View | None = None) -> Geometry | None: ...

    def listed_cells(self) -> list[int]: ...

    def isVisible(self) -> bool: ...


class Viewport(QObject):
    """The zoom, hover and accents that the panes share. It implements `canvas.Canvas`."""

    hovered = Signal(object)  # (row, col), a table MDP's (state, 0), or None
    state_clicked = Signal(int)  # in a table MDP, or the place of a row of a grid's Q table
    region_changed = Signal()  # or anything else that is `wanted`
    changed = Signal()  # the panes must be drawn again
    subject_changed = Signal()  # and their pictures and snapshots are of another world

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self._stand_in: World | None = None
        self.subject = subject_of(document.world)
        self.view, self.accents, self.preview = View(), Accents(), Preview()
        self.listener: CanvasListener | None = None
        self.graph_tool: GraphTool | None = None
        self.hover: Cell | None = None
        self.glide = 0.0
        self.layer: int | None = None  # of the state space, if the user has chosen one
        self.scales = {lens: ColourScale(scale_of(lens)) for lens in Lens}
        self.scales |= {
            e: self.scales[Lens.LEARNED] for e in Lens if scale_of(e) is ScaleKind.VALUES
        }
        self._panes: dict[int, GridPane] = {}  # the one last used comes last
        self.slicer = Slicer(self)
        self.slicer.changed.connect(self._show_slice)
        self.slicer.set_subject(self.subject)
        self._keep_drawing()
        self.state_clicked.connect(self.slicer.notice_click)
        self._region = self.region()
        document.opened.connect(self._opened)
        document.edited.connect(self._edited)

    @property
    def world(self) -> World:
        """The world on show."""
        return self._stand_in or self.document.world

    def show_instead(self, world: World | None) -> None:
        """Show what a world's schedule has made of the drawing, or with None, the drawing."""
        if world is not self._stand_in:
            self._stand_in = world
            self._renew()

    def attach(self, pane: GridPane) -> None:
        """Add a pane, or make it the one last used."""
        self._panes.pop(id(pane), None)
        self._panes[id(pane)] = pane

    def detach(self, identity: int) -> None:
        self._panes.pop(identity, None)

    def _opened(self) -> None:
        self.view, self.accents, self.preview = View(), Accents(), Preview()
        self._stand_in = self.layer = None
        for scale in self.scales.values():
            scale.locked = False
        self.slicer.reset()
        self._renew()
        self._keep_drawing()

    def _keep_drawing(self) -> None:
        """Go on drawing a graph as one, even if an edit should make a bandit of it."""
        if self.draws_graph:
            self.view = replace(self.view, graph=True)

    @property
    def has_two_drawings(self) -> bool:
        """Whether the world can be drawn both as a graph and by its coordinates."""
        return isinstance(self.world, TableWorld) and (
            isinstance(self.subject, StateAxes) or has_axes(self.world)
        )

    @property
    def draws_graph(self) -> bool:
        return isinstance(self.subject, StateGraph)

    def draw_as_graph(self, graph: bool) -> None:
        self.view = View(graph=graph)
        self._renew()

    def _show_slice(self) -> None:
        self.view = replace(self.view, fixed=self.slicer.shown)
        self.changed.emit()

    def _edited(self, edit: Edit) -> None:
        if isinstance(edit, Replace):
            self._stand_in = None
            self._renew()
            return
        if isinstance(edit, Paint) and isinstance(self.subject, Terrain) and not self._stand_in:
            self.subject.update(edit)
        self.changed.emit()

    def _renew(self) -> None:
        self.subject = subject_of(self.world, self.view.graph)
        self.slicer.set_subject(self.subject)
        self.subject_changed.emit()
        self.set_hover(None)
        self.check_region()
        self.changed.emit()

    def _geometries(self) -> list[tuple[GridPane, Geometry]]:
        """The panes on show that can zoom, with their geometry. Before any shows, all of them."""
        panes = [pane for pane in self._panes.values() if pane.isVisible()] or self._panes.values()
        return [(pane, geometry) for pane in panes if (geometry := pane.zoom_geometry())]

    def region(self) -> Region | None:
        """What is in view in any pane, at about a cell to a pixel. None for a table MDP."""
        if not isinstance(self.subject, Terrain):
            return None
        rows, cols = self.subject.ranks.shape
        top, left, bottom, right, stride = 0, 0, rows, cols, 1
        if rows * cols > _WHOLE and (geometries := [each for _, each in self._geometries()]):
            views = [geometry.in_view(1) for geometry in geometries]
            top, left = min(view.top for view in views), min(view.left for view in views)
            bottom, right = max(view.bottom for view in views), max(view.right for view in views)
            stride = stride_for(max(geometry.cell for geometry in geometries))
        stride = odd_stride(max(stride, math.sqrt((bottom - top) * (right - left) / _MOST_SAMPLES)))
        return Region(top // stride * stride, left // stride * stride, bottom, right, stride)

    def wanted(self) -> dict[str, Any]:
        """The fields of a `Request` that the panes decide."""
        panes = [pane for pane in self._panes.values() if pane.isVisible()]
        listed = tuple(sorted({cell for pane in panes for cell in pane.listed_cells()}))
        return {"region": self.region(), "layer": self.layer, "listed": listed}

    def choose_layer(self, layer: int | None) -> None:
        if layer != self.layer:
            self.layer = layer
            self.region_changed.emit()

    def check_region(self) -> None:
        region = self.region()
        if region != self._region:
            self._region = region
            self.region_changed.emit()

    def _look(self, pane: GridPane, view: View) -> None:
        """Take a view, with its middle moved to where this pane can really put it."""
        geometry = pane.zoom_geometry(view)
        assert geometry is not None
        left, top, width, height = geometry.area
        row, col = geometry.locate(QPointF(left + width / 2, top + height / 2))
        self.view = replace(self.view, zoom=view.zoom, row=row, col=col)
        self.check_region()
        self.changed.emit()

    def pan(self, pane: GridPane, pixels: QPointF) -> None:
        if geometry := pane.zoom_geometry():
            row, col = geometry.locate(geometry.shown.center() - pixels)
            self._look(pane, View(self.view.zoom, row, col))

    def zoom(self, pane: GridPane, factor: float, about: QPointF | None = None) -> None:
        """Zoom by a factor, keeping the cell at `about` where it is."""
        before, fitted = pane.zoom_geometry(), pane.zoom_geometry(View())
        if before is None or fitted is None:
            return
        zoom = max(1, min(self.view.zoom * factor, _LARGEST_CELL / fitted.cell))
        after = pane.zoom_geometry(View(zoom))
        assert after is not None
        middle = before.shown.center()
        about = middle if about is None else about
        row, col = before.locate(about)
        down, right = np.subtract(after.locate(middle), after.locate(about)).tolist()
        self._look(pane, View(zoom, row + down, col + right))

    def _zoom_by_key(self, factor: float) -> None:
        for pane, _ in self._geometries()[-1:]:
            self.zoom(pane, factor)
            if self.preview.cursor is not None:
                self.reveal(self.preview.cursor)

    def commands(self) -> list[Command]:
        def zooms() -> bool:
            return not self.draws_graph

        return [
            Command(
                "view.zoom_in",
                tr("Zoom in"),
                tr("Show fewer cells, larger. The wheel zooms too, and the middle button pans."),
                "Ctrl+=",
                lambda: self._zoom_by_key(_ZOOM_STEP),
                "magnify-plus-outline",
                zooms,
            ),
            Command(
                "view.zoom_out",
                tr("Zoom out"),
                tr("Show more cells, smaller."),
                "Ctrl+-",
                lambda: self._zoom_by_key(1 / _ZOOM_STEP),
                "magnify-minus-outline",
                zooms,
            ),
            Command(
                "view.zoom_fit",
                tr("Fit the world"),
                tr("Show the whole world."),
                "Ctrl+0",
                lambda: self._zoom_by_key(0),
                "fit-to-screen-outline",
                zooms,
            ),
            Command(
                "view.graph",
                tr("Draw as a graph"),
                tr("Draw the states as nodes and arrows, and not by their coordinates."),
                "Ctrl+Shift+G",
                lambda: self.draw_as_graph(not self.draws_graph),
                "graph-outline",
                lambda: self.has_two_drawings,
                lambda: self.draws_graph,
            ),
        ]

    def index_of(self, cell: Cell) -> int:
        """The place in the state space of a cell, or of a table MDP's (state, 0)."""
        return self.world.space.place_at(*cell)

    def set_hover(self, cell: Cell | None) -> None:
        if cell != self.hover:
            self.hover, state = cell, None if cell is None else self.index_of(cell)
            self._accent(replace(self.accents, hover=state))
            self.hovered.emit(cell)

    def _accent(self, accents: Accents) -> None:
        self.accents = accents
        self.changed.emit()

    def set_flagged(self, cells: Ints | list[int]) -> None:
        """Mark the flat cells, or a table MDP's states, that notes on the world are about."""
        flagged = None
        if len(cells):
            flagged = np.zeros(self.world.space.places, bool)
            indices = np.asarray(cells)
            flagged[indices[indices < len(flagged)]] = True
            self.slicer.reveal(np.flatnonzero(flagged))
        self._accent(replace(self.accents, flagged=flagged))

    def set_highlight(self, entries: Iterable[Entry]) -> None:
        self._accent(replace(self.accents, highlight=tuple(entries)))
        self.slicer.peek([state for state, _ in self.accents.highlight])

    def set_breakpoint_cells(self, cells: Iterable[int]) -> None:
        """Mark the places that have a breakpoint."""
        self._accent(replace(self.accents, breakpoints=tuple(cells)))

    def set_glide(self, seconds: float) -> None:
        """Set how long the agent takes over a step; with 0 it jumps."""
        self.glide = seconds

    def set_listener(self, listener: CanvasListener) -> None:
        self.listener = listener

    def show_preview(self, preview: Preview) -> None:
        self.preview = preview
        self.changed.emit()

    def reveal(self, cell: Cell) -> None:
        for pane, geometry in self._geometries()[-1:]:
            rect, shown = geometry.rect(*cell), geometry.shown
            across = max(0, shown.left() - rect.left()) or min(0, shown.right() - rect.right())
            down = max(0, shown.top() - rect.top()) or min(0, shown.bottom() - rect.bottom())
            if across or down:
                self.pan(pane, QPointF(across, down))

    def place_of(self, cell: Cell) -> tuple[QWidget, QRect]:
        pane, geometry = self._geometries()[-1]
        assert isinstance(pane, QWidget)
        return pane, geometry.rect(*cell).toAlignedRect()

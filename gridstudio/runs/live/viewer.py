"""Making the frames of one live run: choosing its layers, and what stands beside it."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import tr
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.held_layers import Layers, main_layers, usual_layers
from gridstudio.runs.history import History
from gridstudio.runs.live.frames import Beside, Request, RunFrame, run_frame
from gridstudio.runs.run import Run, Until
from gridstudio.runs.snapshot import Region, Snapshot
from gridstudio.runs.workings import UnitPages, weight_tiles, with_last_change, with_replay

MOST_BESIDE, SWEEPS_BESIDE = 4, 3
# Finding the usual layers searches the whole world, so a large world's are kept for a while.
_QUICK_SECONDS, _KEPT_TIMES = 0.001, 20

Captioned = tuple[tuple[str, Snapshot], ...]


class Viewer:
    """Makes the frames of a run, and keeps what is slow to find from one to the next."""

    def __init__(self) -> None:
        self._usual: Layers = 0
        self._usual_for: tuple[CompiledWorld | None, int] = (None, 0)  # a world and a tick
        self._usual_until = 0.0
        self._sweeps: tuple[object, Captioned] = (None, ())
        self._replay: Run | None = None
        self._units = UnitPages()

    def frame(
        self,
        history: History,
        request: Request,
        derived: Floats | None,
        running: bool,
        stepped: bool,
    ) -> RunFrame:
        """Return the frame. After a single step it shows the layer that the agent is in."""
        run, frame = history.run, self._frame(history, request, derived, running, stepped)
        if request.change or frame.snapshot.stepped:
            frame = _each_snapshot(frame, partial(with_last_change, run))
        if request.replayed:
            frame = _each_snapshot(frame, partial(with_replay, run))
        if request.units:
            region = frame.snapshot.region
            units = self._units.page(run, request.units, region.layer if region else 0)
            frame = replace(frame, units=units, weights=weight_tiles(run))
        return frame

    def _frame(
        self,
        history: History,
        request: Request,
        derived: Floats | None,
        running: bool,
        stepped: bool,
    ) -> RunFrame:
        run = history.run
        layer, layers = self._layers(run, request.layer, running, stepped)
        region = request.region_in(run.world, layer)
        frame = run_frame(run, request, region, layers, derived)
        if stepped and not running:
            frame = replace(frame, snapshot=replace(frame.snapshot, stepped=True))
        if run.compiled.space.layers > 1 and (
            request.layer is not None or (stepped and not running)
        ):
            frame = replace(frame, snapshot=replace(frame.snapshot, one_layer=True))
        if request.beside is Beside.LAYERS and region and run.compiled.space.layers > 1:
            return replace(frame, beside=_layers_beside(run, request, frame.snapshot, derived))
        if request.beside is Beside.SWEEPS and run.algorithm.sweeps:
            alike = request.region_in(run.world, layer if request.layer is not None else 0)
            return replace(frame, beside=self._sweeps_beside(history, alike))
        self._sweeps, self._replay = (None, ()), None
        return frame

    def _layers(
        self, run: Run, chosen: int | None, running: bool, stepped: bool
    ) -> tuple[int, Layers]:
        """The layer whose pickups are drawn, and those whose entries are shown."""
        space, learner = run.compiled.space, run.learner
        if space.layers == 1 or (chosen is not None and chosen < space.layers):
            layer = (chosen or 0) % space.layers
            return layer, layer
        if stepped and not running:
            here = run.agent.next_state if run.algorithm.moves else learner.updated_state
            layer = space.layer_of(here)
            layers: Layers = layer
        else:
            layer, layers = 0, self._usual_layers(run, running)
        if learner.updated_at and not running and not run.finished:
            # The equation's entry is on show, even if that step has just left its layer.
            layers = np.broadcast_to(layers, space.places).copy()
            layers[space.place_of(learner.updated_state)] = space.layer_of(learner.updated_state)
        return layer, layers

    def _usual_layers(self, run: Run, running: bool) -> Layers:
        moment, began = (run.compiled, run.ticks), time.perf_counter()
        recent = running and began < self._usual_until and self._usual_for[0] is run.compiled
        if moment != self._usual_for and not recent:
            self._usual, self._usual_for = usual_layers(run, views.route_of(run)), moment
            took = time.perf_counter() - began
            self._usual_until = began + _KEPT_TIMES * took if took > _QUICK_SECONDS else 0
        return self._usual

    def _sweeps_beside(self, history: History, region: Region | None) -> Captioned:
        """The tables after the latest sweeps, played again on a copy of the run."""
        run = history.run
        moment = run, run.episodes, run.config, region
        if self._sweeps[0] == moment:
            return self._sweeps[1]
        first = max(run.episodes - SWEEPS_BESIDE + 1, 0)
        replay = self._replay = history.replay_before(first, self._replay)
        found = []
        for sweeps in range(first, run.episodes + 1):
            replay.run_until(Until(ticks=run.ticks, episodes=sweeps))
            if replay.world.numbers_like(run.world):
                caption = tr("Sweep {count:,}", count=sweeps) if sweeps else tr("At the start")
                snapshot = views.snapshot(replay, region)
                found.append((caption, replace(snapshot, updated=None, route=None, blank=False)))
        self._sweeps = moment, tuple(found)
        return self._sweeps[1]


def _each_snapshot(frame: RunFrame, change: Callable[[Snapshot], Snapshot]) -> RunFrame:
    return replace(
        frame,
        snapshot=change(frame.snapshot),
        listed=frame.listed and change(frame.listed),
        beside=tuple((name, change(each)) for name, each in frame.beside),
    )


def _layers_beside(run: Run, request: Request, own: Snapshot, derived: Floats | None) -> Captioned:
    space = run.compiled.space
    found = []
    for layer in main_layers(run, own.route, MOST_BESIDE):
        region = request.region_in(run.world, layer)
        states = views.states_in(run.world, region, run.mdp.states)
        tables = views.shown_tables(run, states, derived, request.pair_visits)
        snapshot = replace(own, region=region, tables=tables, states=states, one_layer=False)
        found.append((space.layer_label(layer), snapshot.only_in(space, layer)))
    return tuple(found)

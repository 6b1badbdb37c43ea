"""Joins the progress plot, and its timeline, to the session."""

from dataclasses import replace

from gridstudio.drawing.charts.live import Plotted
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.session import Session
from gridstudio.gui.panes.progress_plot import ProgressPlot
from gridstudio.gui.panes.timeline import Moment


def connect_progress(plot: ProgressPlot, session: Session, analysis: Analysis) -> None:
    def show() -> None:
        frame, main = session.frame, session.main
        learners = []
        for name, run, course in zip(session.run_names, frame.runs, frame.courses, strict=False):
            # The error would give away what a lesson has covered.
            allowed = replace(course, has_error=False) if analysis.cover else course
            learners.append(Plotted(name, run.algorithm.moves, allowed))
        moment = None
        if main:
            course = frame.courses[0]
            moment = Moment(course, main.ticks, main.steps, frame.changes, session.can_rewind)
        settled = session.up_to_date or session.running
        plot.show_runs(learners, analysis.best_return, moment, settled)

    for signal in (session.frame_ready, session.restarted, analysis.changed):
        signal.connect(show)
    plot.seek_requested.connect(session.seek)
    show()

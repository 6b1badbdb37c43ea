"""The commands that run, pause and step."""

from gridstudio.core.text import tr
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.speed import SpeedControl
from gridstudio.gui.shell.commands import Alias, Command


def transport_commands(session: Session, speed: SpeedControl) -> list[Command]:
    def can_go() -> bool:
        runs = session.frame.runs
        return not session.frame.problem and not (runs and all(run.finished for run in runs))

    def has_past() -> bool:
        return session.can_rewind and bool(session.main and session.main.ticks)

    def sweeps() -> bool:
        return not any(setup.algorithm.moves for setup in session.setups)

    return [
        Command(
            "run.toggle",
            tr("Run"),
            tr("Run, or pause."),
            "Space",
            lambda: session.pause() if session.running else session.start(),
            "play",
            lambda: session.running or can_go(),
            lambda: session.running,
            Alias(lambda: session.running, tr("Pause"), "pause"),
        ),
        Command(
            "run.step",
            tr("Step"),
            tr("Make one move or one update, and explain it."),
            ".",
            session.step,
            "step-forward",
            can_go,
        ),
        Command(
            "run.episode",
            tr("Episode"),
            tr("Run to the end of the episode; for a planner, of the sweep."),
            "Ctrl+.",
            lambda: session.start(episodes=1),
            "skip-next",
            can_go,
            alias=Alias(sweeps, tr("Sweep"), "skip-next"),
        ),
        Command(
            "run.back",
            tr("Back"),
            tr("Go one step back. Every number is as it was."),
            ",",
            session.step_back,
            "step-backward",
            has_past,
        ),
        Command(
            "run.latest",
            tr("Back to the latest step"),
            tr("Undo the rewinding: go to the furthest that the run has come."),
            "F6",
            lambda: session.seek(session.frame.furthest),
            "page-last",
            lambda: session.can_rewind,
        ),
        Command(
            "run.reset",
            tr("Reset"),
            tr("Forget what was learned, and begin again."),
            "Ctrl+R",
            lambda: session.reset(),
            "restart",
        ),
        Command(
            "run.to_breakpoint",
            tr("Run to a breakpoint"),
            tr("Run at full speed until a breakpoint is hit."),
            "F5",
            lambda: session.start(flat_out=True),
            "debug-step-over",
            can_go,
        ),
        Command(
            "run.faster",
            tr("Faster"),
            tr("Raise the speed."),
            "Ctrl+2",
            lambda: speed.nudge(1),
            "speedometer",
        ),
        Command(
            "run.slower",
            tr("Slower"),
            tr("Lower the speed."),
            "Ctrl+1",
            lambda: speed.nudge(-1),
            "speedometer-slow",
        ),
    ]

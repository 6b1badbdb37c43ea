import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridstudio.core.progress import Cancelled, no_progress
from gridstudio.core.watchdog import call_watched, stop_if_asked, where_stuck


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr("gridstudio.core.watchdog._PATIENT_ROUNDS", 4)


def cancel(share):
    raise Cancelled


def spins():
    while True:
        pass


def swallows():
    while True:
        try:
            spins()
        except:  # noqa: E722
            continue


def hoards():
    caught = []
    while True:
        try:
            while True:
                try:
                    swallows()
                except BaseException as error:
                    caught.append(error)
        except BaseException as error:
            caught.append(error)


def naps():
    while True:
        try:  # noqa: SIM105
            time.sleep(0.02)
        except:  # noqa: E722
            pass


def spins_on_the_way_out():
    try:
        spins()
    finally:
        swallows()


def returns_as_if_done():
    try:
        spins()
    except:  # noqa: E722
        return 1


def waits_in_a_library():
    while True:
        threading.Event().wait(0.01)


def is_itself_watched():
    call_watched(swallows, no_progress)


STUCK = {
    spins: "spins",
    swallows: "spins",
    hoards: "spins",
    naps: "naps",
    spins_on_the_way_out: "spins",
    returns_as_if_done: "spins",
    waits_in_a_library: "waits_in_a_library",
    is_itself_watched: "spins",
}


def outcome(work):
    tracer = sys.gettrace()
    with pytest.raises(Cancelled) as caught:
        call_watched(work, cancel)
    assert sys.gettrace() is tracer
    assert call_watched(lambda: 7, no_progress) == 7
    return where_stuck(caught.value)


def test_any_endless_loop_is_unwound_and_named():
    with ThreadPoolExecutor(len(STUCK)) as pool:
        for message, function in zip(pool.map(outcome, STUCK), STUCK.values(), strict=True):
            assert f"of test_watchdog.py, in {function}." in message


def test_the_users_own_cleanup_runs():
    cleaned = []

    def tidy():
        try:
            spins()
        finally:
            cleaned.append(True)

    first = spins.__code__.co_firstlineno
    assert any(f"line {line} " in outcome(tidy) for line in (first + 1, first + 2))
    assert cleaned


def test_slow_work_that_is_not_stuck_stops_between_steps(monkeypatch):
    monkeypatch.undo()

    def steps():
        while True:
            stop_if_asked()
            time.sleep(0.5)

    assert outcome(steps) == ""


def test_work_that_nobody_cancels_finishes_and_keeps_its_errors():
    heard = threading.Event()
    assert call_watched(heard.wait, lambda share: heard.set())
    with pytest.raises(ZeroDivisionError):
        call_watched(lambda: 1 / 0, cancel)


def test_ctrl_c_gets_through_a_bare_except():
    def interrupted():
        signal.raise_signal(signal.SIGINT)
        hoards()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            call_watched(interrupted, no_progress)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert "in spins" in where_stuck(caught.value)

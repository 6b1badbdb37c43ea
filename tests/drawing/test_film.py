"""A GIF is written frame by frame, and any reader sees the pages that were drawn."""

import subprocess
import sys
import weakref

import numpy as np
from PIL import Image, ImageSequence

import gridstudio
from gridstudio.api.pictures import save_animation
from gridstudio.drawing.export import film

ON_A_THREAD = """
import sys, threading, gridstudio
from gridstudio.api.pictures import save_animation
from gridstudio.core.progress import Cancelled
run = gridstudio.train("windy", "sarsa", 5)
def cancel(share):
    if share > 0.4:
        raise Cancelled
def work():
    save_animation(run, "thread.gif", frames=4)
    try:
        save_animation(run, "cancelled.gif", frames=4, progress=cancel)
    except Cancelled:
        print("cancelled")
thread = threading.Thread(target=work)
thread.start()
thread.join()
save_animation(run, "main.gif", frames=4)
"""


def test_each_frame_shows_its_page_and_only_a_few_pages_are_kept(tmp_path, monkeypatch):
    drawn, inks, alive, most = [], [], [], 0

    def watched(*given, pages=film._pages):
        nonlocal most
        for page, ink in pages(*given):
            drawn.append(np.array(page.convert("RGB")))
            inks.append(film._box(ink))
            alive.append(weakref.ref(page))
            most = max(most, sum(each() is not None for each in alive))
            yield page, ink

    monkeypatch.setattr(film, "_pages", watched)
    run = gridstudio.train("cliff-walking", "sarsa", 30)
    save_animation(run, tmp_path / "run.gif", pane="all", frames=8, fps=5)
    (left, top), (right, bottom) = np.min(inks, 0)[:2], np.max(inks, 0)[2:]
    with Image.open(tmp_path / "run.gif") as gif:
        assert (gif.info["loop"], gif.size) == (0, (right - left, bottom - top))
        delays = []
        for frame, page in zip(ImageSequence.Iterator(gif), drawn, strict=True):
            delays.append(frame.info["duration"])
            np.testing.assert_array_equal(frame.convert("RGB"), page[top:bottom, left:right])
    assert delays == [200] * 7 + [2000]
    assert most <= 3


def test_another_thread_writes_the_same_and_can_be_cancelled(tmp_path):
    printed = subprocess.check_output([sys.executable, "-c", ON_A_THREAD], cwd=tmp_path, text=True)
    assert printed.split() == ["cancelled"]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["main.gif", "thread.gif"]
    assert (tmp_path / "thread.gif").read_bytes() == (tmp_path / "main.gif").read_bytes()

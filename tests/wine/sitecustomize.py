"""run.sh gives this to Wine's Python, for two things in which Wine 8 is unlike Windows."""

import sys
import time
from functools import partial
from importlib.machinery import PathFinder


class QtGuiFinder:
    """Keeps Qt from asking for Windows' theme, which crashes Wine.

    It waits for the import, since some tests check that Qt is not loaded.
    """

    @staticmethod
    def find_spec(name, path, target=None):
        if name != "PySide6.QtGui":
            return None
        spec = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_configure(module):
            load(module)
            module.QGuiApplication.setDesktopSettingsAware(False)

        spec.loader.exec_module = load_and_configure
        return spec


sys.meta_path.insert(0, QtGuiFinder)
# As on Windows, 64 ticks a second. On a finer clock, Dask waits for ever for equal readings.
time.time = partial(lambda fine: int(fine() * 64) / 64, time.time)

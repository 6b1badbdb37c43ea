"""run.sh gives this to Wine's Python: Qt must not ask for Windows' theme, which Wine 8 lacks."""

import sys
from importlib.machinery import PathFinder


class QtGuiFinder:
    """Waits for the import, since some tests check that Qt is not loaded."""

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

"""What both programs of the folder run first. It makes their Python like an installed one."""

import locale
import multiprocessing
import os
import site
import sys
from importlib import import_module

site.main()  # gives `exit` and `help`; the user's own site-packages stay out
if sys.platform == "linux" and locale.setlocale(locale.LC_CTYPE) == "C":
    os.environ["LC_CTYPE"] = "C.UTF-8"  # as an installed Python does, and Qt expects

# A desktop or Anaconda may point these at the plugins of another Qt.
for name in ("QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH"):
    os.environ.pop(name, None)

# Without a console there are none, and a user's code may still write to them.
sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
sys.stderr = sys.stderr or sys.stdout

multiprocessing.freeze_support()
# By name, so that PyInstaller does not follow it: build.py copies our code whole.
program = import_module("gridstudio.cli.standalone")
sys.exit(program.main(has_terminal="window" not in sys._xoptions))

"""The experiments' calls, by their former home."""

from gridstudio.api.compare import compare
from gridstudio.api.comparison import rerun_experiment
from gridstudio.api.figure import figure

__all__ = ["compare", "figure", "rerun_experiment"]

"""Where the data that ships with Grid Studio is."""

from pathlib import Path


def resource_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout, however that was installed."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "resources"
    return installed if (installed / "worlds").is_dir() else package.parent / "resources"

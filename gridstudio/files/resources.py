"""Where the data that ships with Grid Studio is."""

from pathlib import Path


def resource_folder() -> Path:
    """Return the folder of resources: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "resources"
    return installed if (installed / "worlds").is_dir() else package.parent / "resources"

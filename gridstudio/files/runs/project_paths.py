"""What projects are called. A world file's learning lies beside it, in its companion."""

from pathlib import Path

from gridstudio.files.safe import PathLike

PROJECT_SUFFIX = ".gsproj"


def is_project(path: PathLike) -> bool:
    return Path(path).suffix.lower() == PROJECT_SUFFIX


def companion_of(world_file: Path) -> Path:
    """`maze.toml.gsproj` for `maze.toml`, so that it is never a project `maze.gsproj`."""
    return world_file.with_name(world_file.name + PROJECT_SUFFIX)


def main_file(path: Path) -> Path:
    """The world file, if `path` is the companion of one that exists. Otherwise `path`."""
    if not is_project(path):
        return path
    beside = path.with_suffix("")
    return beside if beside.suffix.lower() == ".toml" and beside.is_file() else path

"""Every format that a world is read from. A new one is a file, and a line here."""

from importlib import import_module

from gridstudio.files.importers.file_format import FileFormat

# The first to recognise a file reads it: so binary formats come first, and rows last.
_MODULES = (
    "importers.pictures",
    "worlds.world_file",
    "importers.moving_ai",
    "importers.cassandra",
    "importers.keyword_mdp",
    "importers.sheets",
)

FORMATS: list[FileFormat] = [
    import_module(f"gridstudio.files.{name}").FILE_FORMAT for name in _MODULES
]

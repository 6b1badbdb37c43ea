from tests.gui.desk_fixture import desk  # noqa: F401

"""The errors that users are meant to read."""


class InputError(ValueError):
    """Bad input. The message names the cause and is shown to the user as it is."""


class LimitError(InputError):
    """Input past one of the stated limits."""

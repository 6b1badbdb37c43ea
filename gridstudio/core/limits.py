"""The stated limits. Each is checked before anything is allocated for the input."""

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.text import tr

MAX_SIDE = 2048
MAX_STATES = 2**22
MAX_OUTCOMES = 2**26
MAX_FILE_BYTES = 64 * 2**20
MAX_TABLE_BYTES = 2**30  # of values, a policy, steps or transitions
MAX_SHEET_CELLS = 2**23
MAX_PRINTED_PARTS = 2**22
MAX_FEATURE_ENTRIES = 2**25  # states times the features of each; and weights
MAX_WIND = 99
MAX_RACERS = 4
MAX_STUDENTS = 10_000
MAX_ATTACHMENT_BYTES = 2 * 2**20  # of a table or a log that a student hands in
MAX_SUBMISSION_BYTES = 16 * 2**20
MAX_REWARD = 1e12


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise InputError(tr("A world needs at least one row and one column."))
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise LimitError(
            tr(
                "The world is {rows} x {cols} cells; the limit is {limit} x {limit}.",
                rows=rows,
                cols=cols,
                limit=MAX_SIDE,
            )
        )


def check_states(count: int) -> None:
    if count > MAX_STATES:
        raise LimitError(
            tr(
                "The world has {count:,} states; the limit is {limit:,} states.",
                count=count,
                limit=MAX_STATES,
            )
        )


def check_outcomes(count: int) -> None:
    if count > MAX_OUTCOMES:
        raise LimitError(
            tr(
                "The world's moves have {count:,} outcomes in all; the limit is {limit:,} "
                "outcomes. Use a smaller world, fewer moves, or no slip or gusts.",
                count=count,
                limit=MAX_OUTCOMES,
            )
        )


def check_features(entries: int, weights: int) -> None:
    if (count := max(entries, weights)) > MAX_FEATURE_ENTRIES:
        raise LimitError(
            tr(
                "These features need {count:,} numbers; the limit is {limit:,}. Use a lower "
                "order, fewer tilings or a smaller world.",
                count=count,
                limit=MAX_FEATURE_ENTRIES,
            )
        )

"""The names under which a saved run keeps a learner's numbers and tables.

They never change. When a field is renamed in the code, it gets a line here.
"""

from collections.abc import Iterable

_SAVED_AS = {
    "action_probabilities": "odds",
    "action_values": "backed",
    "further_reward": "further_pay",
    "improving": "improved",
    "later_return": "later_gain",
    "mean_rewards": "payoffs",
    "own_q1": "q1",
    "own_q2": "q2",
    "partial_return": "gain",
    "past_probabilities": "past_odds",
    "past_returns": "past_gains",
    "policy_table": "chances",
    "total_weights": "weights",
}
# Format 1 recorded the last update in these numbers, where format 2 has these tables.
FORMAT_1_RECORD = frozenset(
    {
        *("paid", "discount", "future", "future_state", "future_action", "second", "staleness"),
        *("error", "spread", "weight", "chance", "old_liking", "new_liking"),
    }
)
FORMAT_2_RECORD = ("journal_places", "journal_values", "rates")
# A file that does not list its journal's tables was written before there were these.
NOISE_TABLES = ("reward_sds", "script_rewards")


def saved_name(field: str) -> str:
    return _SAVED_AS.get(field, field)


def fields_by_saved_name(fields: Iterable[str]) -> dict[str, str]:
    return {saved_name(field): field for field in fields}

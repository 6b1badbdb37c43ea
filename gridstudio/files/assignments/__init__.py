"""The files of an assignment: rosters, what students get and hand in, keys and marks."""

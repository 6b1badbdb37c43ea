"""Work that goes beyond one run: checking, replaying, experiments and lessons."""

"""The pieces that algorithms are put together from."""

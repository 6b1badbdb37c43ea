"""One-step update rules: the same thing whether we wrote them or a user did."""

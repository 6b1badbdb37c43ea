"""Reading, editing and running the code of a rule, in the window."""

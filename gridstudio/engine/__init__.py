"""What algorithms are made of: typed state, shared parts, compiling, explaining, users' rules."""

"""How a rule written in plain Python becomes a compiled, resumable kernel."""

"""Grid Studio: see and understand tabular reinforcement learning."""

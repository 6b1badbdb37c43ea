"""Many runs of several algorithms, and what can honestly be said about them."""

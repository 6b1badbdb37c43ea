"""Why a run is not learning, and what would make it learn."""

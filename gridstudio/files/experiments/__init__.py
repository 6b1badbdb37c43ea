"""An experiment's tables, its recipe, and its journal of finished runs."""

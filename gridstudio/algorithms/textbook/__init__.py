"""An algorithm as a textbook shows it, derived from its parts and its formula."""

"""Methods that look no further than the next reward."""

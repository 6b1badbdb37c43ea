"""What every layer shares: errors, limits, translatable text, parameters, compilation."""

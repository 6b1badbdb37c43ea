"""Monte Carlo from the start: measuring an area by scattering rice."""

"""The methods behind `exact`."""

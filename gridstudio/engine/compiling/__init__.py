"""Turning plain Python into kernels. All but `requests` load numba."""

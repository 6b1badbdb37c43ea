"""The release, as recorded in the files that we write."""

PRODUCT = "Grid Studio"  # marks the pictures that we write
VERSION = "0.1.0"

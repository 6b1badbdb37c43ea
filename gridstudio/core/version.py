"""The release, as recorded in the files that we write."""

VERSION = "0.1.0"

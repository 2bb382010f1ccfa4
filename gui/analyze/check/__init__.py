"""Checking a program: `claim` takes a count, and has tabs for a `printout` and for a class."""

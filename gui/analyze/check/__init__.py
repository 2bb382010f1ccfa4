"""Checking a program: `claim` takes a count, and has tabs for a `printout` and for a class.

A printout's `listing` stands beside its `key`. Each ruling has a `badge`.
"""

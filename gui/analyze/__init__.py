"""Analyze: many games, and what they come to."""

"""Strategies: compare betting systems, watch them play, and write your own."""

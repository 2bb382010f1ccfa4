"""Logs of real rolls: reading them, checking the dice and replaying systems."""

"""Runs long work so that it can report its progress and be stopped.

A job is a generator, as `jobs` explains. `process_pool` runs jobs in other processes, and `worker_process`
is what each of those runs.
"""

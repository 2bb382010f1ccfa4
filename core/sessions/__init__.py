"""This package takes one betting system through a session: by simulation, exactly, or roll by roll.

`setup` and `stop_rules` give a session's terms, `state` holds sessions in progress, and `throws` gives them
their dice. Many sessions are played side by side, each in a "lane", which is its entry in every array.

`lanes` is the lane engine, and the only statement of what a roll does to a session. `state_table` asks it
about each state once, and keeps the answers. Three things are built on those two:

- The `sampler` package simulates many sessions. Read its worked example first.
- `exact` solves a session as the Markov chain in `chain`, within the work that `effort` allows.
- `playback` and `playback_steps` tell a single session roll by roll.

`last_bet` ends a session that will never bet again, which it proves from an `outlook` on the `spans` that
the system's numbers can take. `coach` plays a system beside a live player, and `lint` tries one out to find
its mistakes for the editor.
"""

"""One betting system through a session: simulated, solved, or roll by roll.

`setup` and `stop_rules` give a session's terms, `state` holds sessions in progress, and `throws` gives them
their dice. Many sessions are played side by side, each in a "lane", which is its entry in every array.

`lanes` is the lane engine, and the only statement of what a roll does to a session. `state_table` asks it
about each state once, and keeps the answers. Three things are built on those two:

- `sampler` simulates many sessions. Read its worked example first.
- `exact` solves a session.
- `playback` and `playback_steps` tell a single session roll by roll.
- `in_dollars` gives a system's rules as they stand on its pocket card.

`last_bet` ends a session that will never bet again. `lint` tries a system out to find its mistakes for the
editor, and `worked_stakes` to give its bets in dollars for the builder.
"""

"""One system through a session, in three ways.

`setup` and `stop_rules` give the terms, and `state` holds a session. `lanes` is the only statement of what a
roll does to one. `state_table` asks it and keeps the answers, which `table_walk` looks up to simulate and
`chain` and `exact` to solve.
`sampling` plays a batch on `throws`, by the table where it can.
`playback` and `playback_steps` tell a single session roll by roll.
"""

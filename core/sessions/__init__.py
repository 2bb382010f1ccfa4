"""One system through a session, in three ways.

`setup` and `stop_rules` give the terms, and `state` holds a session. `lanes` is the only statement of what a
roll does to one. `state_table` asks it and keeps the answers. `table_walk` looks those up to simulate: a
roll at a time as packed `moves`, found by the `row_finder`, or several at a time as `strides`. `chain` and
`exact` read them to solve. `sampling` plays batches on `throws`, by the table while that pays.
`effort` counts the solver's work. `last_bet` ends a session that will bet no more, which it proves from
an `outlook` on the `spans` that its numbers can take.
`playback` and `playback_steps` tell a single session roll by roll. `coach` plays one beside a live
player, and `review` tries one out for the editor.
"""

"""Table: the whole casino game.

`page` joins the felt to the `scoreboard` with its `roll_strip`, the `call_line`, the `controls` and the
`side` panel, where `practice` is a tab. `trial` replays a system on the rolls so far. `dialogs` has the
terms, and `odds_dialog` the odds.
"""

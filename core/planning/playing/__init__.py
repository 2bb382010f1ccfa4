"""Play any table of moves as a system, so that it can be watched, compared and practised like any other.

`system` makes the system, and its `program` makes the bets. The moves are `packed` to be stored or sent to
another process, and `old_forms` reads those that earlier releases stored. `evening_setup` has the terms on
which other systems play beside an evening's plan.
"""

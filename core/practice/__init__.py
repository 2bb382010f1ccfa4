"""Practice at the table.

The `coach` plays a system beside a live player, and gives its `reasons`. A `quiz` hides the system's bets
and marks the player's, and `mistakes` follows each slip to its end. The `drill` asks `drill_questions` on
what bets pay.
"""

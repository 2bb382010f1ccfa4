"""The Real rolls mode keeps a practice book, reads logs, checks the dice, and replays systems on the rolls.

`page` joins the `reader`, where rolls are given, to their `reading`, which ends in the `findings`. The
reader is made of the `book_bar`, the `rolls_box`, the `pad` and the `account` of how a log was read. `asking`
settles what a log leaves unclear. `replay` plays systems on the rolls, and `log_note` says that the window's
loaded dice play no part.
"""

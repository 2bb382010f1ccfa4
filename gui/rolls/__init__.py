"""The Real rolls mode reads a log, checks the dice, and replays systems on it.

`page` joins the `reader`, where a log is given, to the `findings` about it. `question` asks what the log
leaves unclear, and `log_note` says that the window's loaded dice play no part.
"""

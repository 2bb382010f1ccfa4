"""The sampler plays many sessions of a betting system quickly, by looking rolls up instead of running rules.

Take the Pass line system, with a $10 bet and a $100 bankroll. Money is cents, and the net is what the
session has won so far.

**One state.** A state is all that a session remembers apart from its money. This one starts in state 3:
no point, and nothing on the table. (States 0 to 2 are the ways in which a session can end.)

**One row.** The state table has the lane engine run the rules once for each total, and keeps the answers
as a row. Each answer is a cell:

    total           2      3    4    5    6      7    8    9   10     11     12
    next state      3      3    4    5    6      3    7    8    9      3      3
    gain        -1000  -1000    0    0    0  +1000    0    0    0  +1000  -1000

State 6, for instance, is "the point is 6, with $10 on the line". The rules asked only whether the player had
$10, so this row holds for every net from -9000 up. A poorer player gets another row. A cell also holds what
the roll adds to the session's other totals. One is luck, the gain beyond the bet's average: a $10 pass bet
loses 14.14 cents on average, so the 7 adds 1014.14 and the 2 adds -985.86.

**One stride.** A stride is several rolls in one look-up: four, for this system. From state 3, the rolls
7, 6, 7, 11 win $10, set a point, lose $10 and win $10. Their stride leads back to state 3 with a gain of
1000, a drawdown of 1000 and 1042.42 of luck, and it holds for every net from -9000 up. A session with less
money takes the same four rolls one at a time. Many runs of rolls come to the same thing, so 217 strides
serve for all 14,641 runs of four totals from every state.

`sampler` is the way in: it plays a batch of sessions, and gives up a state table that does not save time.
`table_walk` moves the sessions on. For one roll it reads `packed_table`, which finds rows with
`row_finder`, and for several it reads `strides`.
"""

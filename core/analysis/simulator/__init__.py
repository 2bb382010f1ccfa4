"""The simulator, which plays any game with any dice.

`run` cuts a number of games into batches, `batch` plays one of them, and `draws` turns random bits into its
rolls.
"""

"""This package answers "what should I do with my bankroll?" in two ways: with a plan, or by a search.

A plan is the line bet and odds to make with each amount of money, for the best chance of reaching a goal.
`aim` states the problem, `games` works out what one game can do to a bet, and `best_play` solves it.
`near_goal` refines the answer when the goal is close, with `chain` to compute its figures. `plan` holds the
answer, `plan_system` plays it as a betting system, and `familiar` gives well-known systems the same goal.

An evening is a plan with a length of time. `evening_chips` chooses how finely to solve it, and `evening_play`
solves it, with `evening_moves` and `evening_odds` to choose each move and `evening_ends` to find what the
moves come to. `evening` holds the answer, and `evening_system` plays it. `rule` finds a few lines that come
close to a plan of either kind, and `trip` plays any system over several visits.

A search tries many betting systems and ranks them. `search` runs it. Either `recipes` writes systems from
parts and `race` screens them on a few sessions, or `sweep` varies the numbers of one system. `candidates`
measures the systems and holds the result, which `search_report` puts into words.

The window's builder writes a recipe or one of the `ladders`, and `worked_stakes` gives its bets in dollars.
"""

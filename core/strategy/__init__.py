"""The language of betting systems.

`reading` makes a tree of a `.craps` text, `playing` checks the tree and plays it, and `writing` helps to
make and change such texts. `telling` says one in a table's dollars. A `system` is a checked text, and
`errors` holds its faults and limits. `finding` looks one up by name, `families` groups the built-in ones, and
`combine` joins several.
"""

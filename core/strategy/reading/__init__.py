"""Reading a system's text.

`lexer` cuts it into words, with `number_words` for amounts that are spelt out. `parse` makes a tree of them,
and `blocks` nests a rule's lines. `ambiguity` finds amounts that could be meant two ways, and `passages`
quotes and changes parts of the text.
"""

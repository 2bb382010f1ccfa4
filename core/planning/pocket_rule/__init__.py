"""A `rule` short enough to remember, which `search` finds.

`betting` turns a rule's terms into moves. `reach` finds the games that following it can lead to, and from
those `words` says the rule and `examples` shows it at work.
"""

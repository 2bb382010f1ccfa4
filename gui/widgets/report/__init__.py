"""The window's renderings of a `Report`, which know nothing of the feature that made it.

`cards` shows its leading figures, and a `Sheet` shows its tables. `exports` takes it out of the window, as
CSV, as JSON, or on the `pages` of a printer or a PDF. `pocket_card` sets a short one on a card.
"""

"""The window. It computes no rule: all that it shows comes from `core`.

`app` starts the `window`, which has the `menus`, the `welcome` screen and a package for each mode. The modes
share a `workspace`, the parts in `systems` and `felt` that know the game, and the `widgets` that do not.
Long work goes to a `worker`, and `warm_up` loads the slow libraries after the first paint.
"""

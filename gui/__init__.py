"""The window. It computes no rule: all that it shows comes from `core`.

`app` looks for the system's `libraries`, sets up the `runtime` and the `theme`, and starts the `window`. That
has the `header`, the `menus` with their `help`, and the `welcome` screen with its `mode_pictures`. `notices`
gathers the libraries' licences.

Each of the `modes` is a package with a `page`: `play`, `table`, `analyze`, `strategies`, `plan` and `rolls`.
They share a `workspace`, the parts in `systems` and `felt` that know the game, and the `widgets` that do not.
Long work goes to a `worker`, and `warm_up` loads the slow libraries after the first paint.
"""

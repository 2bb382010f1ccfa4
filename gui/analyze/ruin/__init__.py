"""The `view` of the gambler's ruin, and the `drawings` of its chart."""

"""The gambler's ruin: `exact` solves it, `run` plays it into a `result`, and `report` describes that."""

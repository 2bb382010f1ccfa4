"""The same run made many times: `run` plays them into a `result`, and `report` describes it."""

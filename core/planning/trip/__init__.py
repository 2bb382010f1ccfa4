"""Several visits on one purse. `run` gets the `outcome` from `exact` or `sample`, and returns a `result`."""

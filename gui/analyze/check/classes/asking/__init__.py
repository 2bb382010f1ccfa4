"""The `view` that settles which columns of a sheet to read, by a proposal or by clicking its `cells`."""

"""The `solver` follows a session's Markov `chain` exactly, within the work that `effort` allows."""

"""The `proof` that a system will never bet again, from an `outlook` on the `spans` of its numbers."""

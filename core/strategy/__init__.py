"""The language of betting systems: reading, checking and evaluating `.craps` files."""

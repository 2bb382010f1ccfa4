"""How each kind of entry in the database is stored, a module for each."""

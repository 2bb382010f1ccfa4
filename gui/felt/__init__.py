"""The felt, shared by the table and by watched sessions."""

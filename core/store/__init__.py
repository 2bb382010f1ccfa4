"""What is kept in the user's data folder. docs/formats.md describes the files."""

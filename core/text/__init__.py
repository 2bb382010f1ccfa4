"""Numbers and text on their way in and out.

`parsing` reads numbers as people type them, and `formatting` writes them. `decoding` turns a file into text,
`workbooks` does so for a spreadsheet, and `cells` cuts text into rows of cells.
`patterns` reads the words round a roll. `export` writes CSV and JSON. `errors` has the
exceptions whose messages are meant for the user.
"""

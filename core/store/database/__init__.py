"""The SQLite file of past work, which `file` reads and writes and `layout` describes.

`good_copy` checks it and keeps a copy. After damage, `rescue` joins that copy with what `remains` can still
read.
"""

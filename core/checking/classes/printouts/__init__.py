"""A class of printouts: the `files` of a folder or a zip become students' `hand_ins`, for `marking`."""

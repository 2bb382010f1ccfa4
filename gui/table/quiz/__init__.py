"""A quiz's `marks`, the `review` of its mistakes, and the `replay` of one."""

"""The window. It shows what `core` works out, and computes no rule of its own."""

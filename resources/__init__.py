"""The icon, the theme and the built-in betting systems."""

from importlib.resources import files

FOLDER = files(__name__)

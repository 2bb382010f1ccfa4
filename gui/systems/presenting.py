"""Showing a result can fail, as working it out can. Either way the user gets one message."""

import logging
from collections.abc import Callable

from gui.worker import Ending


def failure_of(present: Callable[[], object]) -> str:
    """Call `present`, and return the message of any error that it raises, or else an empty text."""
    try:
        present()
    except Exception as error:
        logging.exception("A result could not be shown")
        return Ending(error=error).message
    return ""

"""Types for a command's arguments."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from django.utils.translation import gettext as _


def between(least: float, most: float, kind: type[float] = int) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if least <= (number := kind(text)) <= most:
                return number
        except ValueError:
            pass
        whole = _("give a whole number from %(least)s to %(most)s, not %(text)r")
        message = whole if kind is int else _("give a number from %(least)s to %(most)s, not %(text)r")
        raise ArgumentTypeError(message % {"least": least, "most": most, "text": text})

    return read

"""Types for a command's arguments."""

from argparse import ArgumentTypeError
from collections.abc import Callable


def between(least: float, most: float, kind: type[float] = int) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if least <= (number := kind(text)) <= most:
                return number
        except ValueError:
            pass
        raise ArgumentTypeError(f"give a {'whole ' * (kind is int)}number from {least} to {most}, not {text!r}")

    return read

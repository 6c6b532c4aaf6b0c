"""Errors carry a code and its values, so that the caller can word them in its reader's language."""


class RuleError(Exception):
    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values


class Malformed(RuleError):
    """The input does not describe anything."""


class Illegal(RuleError):
    """The input describes something that the rules do not allow."""

"""Keeps private links out of the log, which people paste into bug reports."""

import logging
import re

# Referees' and players' links, invitations, sign-ups and practice tables.
PRIVATE_LINK = re.compile(r"/(r|p|join|sign-up|practice|invited)/([\w-]+)")
# Anything shorter is a mistyped link, and hiding it everywhere would only garble the text.
SHORTEST_TOKEN = 12


class TokenHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        # An exception may quote the token apart from its path.
        for _, token in PRIVATE_LINK.findall(text):
            if len(token) >= SHORTEST_TOKEN:
                text = text.replace(token, "***")
        return PRIVATE_LINK.sub(r"/\1/***", text)

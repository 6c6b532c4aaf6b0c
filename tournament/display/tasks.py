from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Task:
    """One line of the desk's list, with the button that deals with it."""

    text: str
    button: str
    url: str
    # A button that acts at once, not a link to a form.
    posts: bool = False
    # Somebody is sitting at a table, waiting. These come first.
    is_urgent: bool = False
    detail: str = ""
    since: datetime | None = None
    # Where to post to take it off the list without doing it.
    dismiss_url: str = ""

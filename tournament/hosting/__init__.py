"""Where the site runs: its folder, key, addresses and server. Settings import this, so it knows no models."""

from tournament.hosting.links import public_url, reaches_phones

__all__ = ["public_url", "reaches_phones"]

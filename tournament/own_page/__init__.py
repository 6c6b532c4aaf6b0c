"""A player's own page, and what passes between it and the desk."""

"""One event, whole, as a JSON file that every later release must open. See docs/archive-format.md."""

"""One event, whole, as a JSON file that every later release must open. docs/archive.md describes the format."""

"""What is derived from who is who. None of it is stored, so a correction or a merge needs no repair."""

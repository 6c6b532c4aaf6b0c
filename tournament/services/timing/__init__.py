"""Writes to the hall's hours, the tables and the clock."""

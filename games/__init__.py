"""The rules of each game. Plain Python: no Django, no clock, no global randomness."""

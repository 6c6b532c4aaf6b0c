"""People across events: who is who, their careers, and their ratings."""

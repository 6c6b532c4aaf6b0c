"""The article about an event: made from its results, with the organiser's commentary and photos."""

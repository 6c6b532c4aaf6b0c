"""Matches that are played on the site, with no deck and no hall."""

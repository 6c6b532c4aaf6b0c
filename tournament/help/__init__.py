"""The manual in docs/, served by the site."""

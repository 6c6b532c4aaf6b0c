"""Events, their players and stages, and the site that runs them."""

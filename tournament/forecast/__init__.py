"""An event as it stands, put to the planner. It only reads."""

"""Before the day: the announcement, its calendar file and picture, and the questions that sign-up asks."""

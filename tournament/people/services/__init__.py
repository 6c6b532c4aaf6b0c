"""Each change to a person is a write to every event of theirs, so its pages, careers and series all follow."""

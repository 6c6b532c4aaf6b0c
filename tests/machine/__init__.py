"""A state machine that runs whole events through the pages, and holds the product against a model after each write.

`machine` has the steps and `phones` and `organiser` take them. Every write passes through `hall`, where `observing`
reads the database and `model` judges it. `scripts/explore` runs it for longer than the tests do.
"""

"""Input that is nearly right."""

import copy

JUNK = [None, True, -1, 10**30, 1.5, "x", [], [[]], {}, {"x": {}}]


def spoiled(value, random):
    """The same, with junk in place of one part."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.2:
        return random.choice(JUNK)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value = copy.copy(value)
    value[key] = spoiled(value[key], random)
    return value

from tournament.pictures.limits import MEGABYTE, MOST_BYTES_IN_AN_EVENT

# Without its pictures.
MOST_BYTES = 32 * MEGABYTE
# With them. Base64 writes three bytes as four, and the last megabyte is for its padding.
LARGEST_FILE = MOST_BYTES + MOST_BYTES_IN_AN_EVENT * 4 // 3 + MEGABYTE
# Counted as commas and opening brackets before parsing, because a small value takes a lot of memory.
MOST_VALUES = 2_000_000
# Lists and objects, which take the most.
MOST_CONTAINERS = 500_000
# Different keys of objects. The parser shares a key that repeats, and a real archive has about 150.
MOST_KEYS = 20_000
# In all tables together.
MOST_ROWS = 200_000
# Of rules, equipment and an entry's data.
DEEPEST = 12
# Of any one of those, in characters of text, with one for each other value.
LONGEST_DOCUMENT = 250_000
# All sheets' copies of the equipment together, in characters.
MOST_EQUIPMENT = 200_000_000
# Every number leaves room to count on, in any database.
LARGEST = 1_000_000_000
LARGEST_SMALL = 30_000
YEARS = range(1900, 3000)

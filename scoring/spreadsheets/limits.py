"""Set well above real use: ten Swiss rounds for 1,024 players are about 5,000 rows and 200 kB."""

MEGABYTE = 1_000_000

MAX_BYTES = 5 * MEGABYTE
MAX_ROWS = 50_000
MAX_CELLS = 2_000_000
MAX_TITLE_ROWS = 50
MAX_HEADINGS = 200
MAX_NAME_LENGTH = 100
# Low enough to catch a date that has lost its format, such as 46085.
MAX_SCORE = 9_999
# Where scores may be negative too, as a mahjong table's are.
MAX_SIGNED_SCORE = 999_999

MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_XML_ELEMENTS = 300_000  # A cell takes two.
MAX_STYLE_ELEMENTS = 30_000  # openpyxl reads these far more slowly than cells.

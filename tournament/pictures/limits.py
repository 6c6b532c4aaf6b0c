MEGABYTE = 2**20
# Of one upload.
MOST_BYTES = 25 * MEGABYTE
# By Pillow's name for the format. A JPEG can be scaled down while it is decoded; the others must be held whole.
MOST_MEGAPIXELS = {"JPEG": 70, "PNG": 25, "GIF": 16, "WEBP": 16}
# For the process that decodes an upload.
MOST_MEMORY = 384 * MEGABYTE
MOST_SECONDS = 20

# Of a picture as it is kept, in pixels.
LONGEST_SIDE = 1600
# Of one event's pictures together, as they are kept. An archive has room for this much beside its rows.
MOST_BYTES_IN_AN_EVENT = 24 * MEGABYTE
MOST_IN_AN_EVENT = 200

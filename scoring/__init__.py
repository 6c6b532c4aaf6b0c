"""Score sheets and league tables. This app knows seats and opaque keys, never people."""

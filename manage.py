#!/usr/bin/env python
from tournament.cli import main

if __name__ == "__main__":
    main()

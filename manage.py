#!/usr/bin/env python
from sheets.management import main

if __name__ == "__main__":
    main()

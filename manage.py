#!/usr/bin/env python
from sheets.management import manage

if __name__ == "__main__":
    manage()

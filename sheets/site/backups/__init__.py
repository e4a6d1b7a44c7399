"""Backups: SQLite files that carry their migration history, whichever database they are of."""

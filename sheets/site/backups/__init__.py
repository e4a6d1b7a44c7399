"""Backups. Each is an SQLite file with its migration history, even when taken of PostgreSQL."""

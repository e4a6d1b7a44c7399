"""The stream, and what feeds it."""

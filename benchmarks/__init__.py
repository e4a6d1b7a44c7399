"""Measurements of real servers on loopback. docs/performance.md has the figures."""

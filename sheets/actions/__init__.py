"""Every write, as a verb function."""

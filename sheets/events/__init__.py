"""What happens at a table, as typed facts: their kinds, how they are stored, and their wording."""

"""Xceptional: superheroes who roll low on two five-sided dice."""

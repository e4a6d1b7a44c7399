"""The Xceptional sheet."""

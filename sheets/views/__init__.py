"""The endpoints, one file per screen or noun."""

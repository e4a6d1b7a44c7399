"""The same views and templates, delivered the stock way: Channels, daphne and Redis."""

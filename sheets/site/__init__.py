"""Settings, addresses, the ASGI app and its server."""

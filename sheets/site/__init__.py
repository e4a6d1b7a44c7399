"""The Django project: settings, URLs, the ASGI app, its server and backups."""

"""Keeping tokens out of the server's log."""

import logging
import re

_TOKEN_IN_PATH = re.compile(r"/(join|seat|watch|webhooks)/\S+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN_IN_PATH.sub(r"/\1/…", super().format(record))

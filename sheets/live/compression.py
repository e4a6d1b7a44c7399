"""A gzip stream that keeps no compressor between its pieces.

One compressor for each open stream would take 40 kB or more. Pieces that are deflated apart, and
flushed, still join up into one valid stream, and everyone who is sent a piece can share it.
"""

import struct
import zlib

from engine.caching import bounded_cache

HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
LAST_BLOCK = b"\x03\x00"


class Gzip:
    def __init__(self) -> None:
        self.header, self.checksum, self.size = HEADER, 0, 0

    def piece(self, data: bytes) -> bytes:
        self.checksum, self.size = zlib.crc32(data, self.checksum), self.size + len(data)
        header, self.header = self.header, b""
        return header + deflated(data)

    def end(self) -> bytes:
        return self.header + LAST_BLOCK + struct.pack("<II", self.checksum, self.size % 2**32)


@bounded_cache(megabytes=2)
def deflated(data: bytes) -> bytes:
    compressor = zlib.compressobj(level=3, wbits=-13, memLevel=4)
    return compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)

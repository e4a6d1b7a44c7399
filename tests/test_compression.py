"""A stream's pieces can be read as they come, and together are an ordinary gzip file."""

import gzip
import zlib

from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.live.compression import Gzip


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.tuples(st.binary(min_size=1), st.integers(1, 3000)), max_size=6))
def test_each_piece_is_whole_on_arrival(repeats):
    stream, reader, sent = Gzip(), zlib.decompressobj(wbits=31), []
    pieces = [data * times for data, times in repeats]
    for piece in pieces:
        sent.append(stream.piece(piece))
        assert reader.decompress(sent[-1]) == piece
    assert gzip.decompress(b"".join(sent) + stream.end()) == b"".join(pieces)

"""Fits a driver's log into a Secret."""

import gzip
from collections.abc import AsyncIterable

LONGEST = 16 * 2**20
LARGEST_PACKED = 900 * 2**10
"""A Secret takes 1 MiB."""

_CUT = b"[Moorage: the beginning of the log was too long to keep]\n"


async def last_of(chunks: AsyncIterable[bytes], longest: int = LONGEST) -> bytes:
    text, cut = bytearray(), False
    async for chunk in chunks:
        text += chunk
        cut |= len(text) > longest
        del text[:-longest]
    return _without_its_beginning(bytes(text)) if cut else bytes(text)


def packed(text: bytes, largest: int = LARGEST_PACKED) -> bytes:
    """As much of its end as fits, since that is where a result or a cause is."""
    while len(result := gzip.compress(text, compresslevel=6, mtime=0)) > largest:
        text = _without_its_beginning(text[-int(len(text) * 0.9 * largest / len(result)) :])
    return result


def _without_its_beginning(end: bytes) -> bytes:
    return _CUT + (end.partition(b"\n")[2] or end)

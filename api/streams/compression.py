"""Compresses a stream as one gzip body, a write at a time.

The header and the trailer are written here, because zlib's own need one compressor for the whole body. That
would hold 256 KB for each idle stream.
"""

import asyncio
import struct
import zlib

from api.http.compression import LEVEL
from api.http.gateway.asgi import Message, Send

MAX_BYTES_TO_COMPRESS_ON_LOOP = 64 * 1024
# As in RFC 1952, with no file name and no time.
HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
# An empty deflate block that is marked as the last.
LAST_BLOCK = b"\x03\x00"


class GzipSender:
    """Takes the place of ASGI's `send` for the messages of one body."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._unsent_header, self._checksum, self._length = HEADER, 0, 0
        # A ping and a frame must be sent in the order in which they enter the checksum.
        self._lock = asyncio.Lock()

    async def __call__(self, message: Message) -> None:
        async with self._lock:
            chunk = message["body"]
            is_large = len(chunk) > MAX_BYTES_TO_COMPRESS_ON_LOOP
            blocks = await asyncio.to_thread(_deflated, chunk) if is_large else _deflated(chunk)
            self._checksum, self._length = zlib.crc32(chunk, self._checksum), self._length + len(chunk)
            body, self._unsent_header = self._unsent_header + blocks, b""
            if not message["more_body"]:
                body += LAST_BLOCK + struct.pack("<II", self._checksum, self._length % 2**32)
            await self._send({**message, "body": body})


def _deflated(chunk: bytes) -> bytes:
    """Deflate blocks that refer to no earlier chunk, and that a reader can decode as soon as they arrive."""
    compressor = zlib.compressobj(LEVEL, wbits=-zlib.MAX_WBITS)
    return compressor.compress(chunk) + compressor.flush(zlib.Z_SYNC_FLUSH)

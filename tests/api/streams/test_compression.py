import asyncio
import gzip
import zlib

import pytest

from api.streams.compression import MAX_BYTES_TO_COMPRESS_ON_LOOP, GzipSender


def sent_for(*chunks):
    """Sends all the chunks at once, as a ping and a frame may be, and then ends the body."""
    bodies = []

    async def record(message):
        bodies.append(message["body"])

    async def send_all():
        send = GzipSender(record)
        await asyncio.gather(*(send({"body": chunk, "more_body": True}) for chunk in chunks))
        await send({"body": b"", "more_body": False})

    asyncio.run(send_all())
    return bodies


@pytest.mark.parametrize("chunks", [(), (b"x" * (MAX_BYTES_TO_COMPRESS_ON_LOOP + 1), b"ping")])
def test_the_writes_form_one_gzip_body_in_their_order(chunks):
    assert gzip.decompress(b"".join(sent_for(*chunks))) == b"".join(chunks)


def test_each_write_can_be_read_as_soon_as_it_arrives():
    reader = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)

    assert [reader.decompress(body) for body in sent_for(b"one", b"two")] == [b"one", b"two", b""]

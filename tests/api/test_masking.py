import pytest

from platform_api.connection.masking import masked

LOG = b"requirepass abcabd\nmasterauth 0123 abc"


@pytest.mark.parametrize("size", [1, 2, 5, len(LOG)])
async def test_a_password_is_masked_wherever_the_chunks_end(size):
    async def chunks():
        for start in range(0, len(LOG), size):
            yield LOG[start : start + size]

    shown = [chunk async for chunk in masked(chunks(), {b"abcabd", b"0123"})]
    assert b"".join(shown) == b"requirepass ********\nmasterauth ******** abc"

"""Plain S3 calls, so that any S3 server will do. boto3 blocks, and is kept to a few threads of its own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Self, TypeVar

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from platform_core.settings import ObjectStoreSettings

T = TypeVar("T")

THREADS = 16
SILENCE_SECONDS = 2.5
"""How long the server may say nothing. This is what notices a frozen one."""
CALL_SECONDS = 8.0
"""For a whole call, its wait for a thread included."""


class StoreUnavailable(Exception):
    """S3 gave no usable answer. A write may or may not have happened, which is harmless for keys named by digest."""


class ObjectMissing(Exception):
    """S3 answered, and has no such key."""


class ObjectStore:
    def __init__(self, settings: ObjectStoreSettings) -> None:
        self._bucket = settings.s3_bucket
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="s3")
        self._s3 = boto3.session.Session().client(
            "s3",
            endpoint_url=settings.s3_endpoint,
            region_name=settings.s3_region,
            aws_access_key_id=settings.s3_access_key,
            aws_secret_access_key=settings.s3_secret_key.get_secret_value(),
            config=Config(
                signature_version="s3v4",
                s3={"addressing_style": "path"},
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
                connect_timeout=SILENCE_SECONDS,
                read_timeout=SILENCE_SECONDS,
                retries={"mode": "standard", "total_max_attempts": 1},
                max_pool_connections=THREADS,
            ),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._s3.close()

    async def get(self, key: str) -> bytes:
        def read() -> bytes:
            with closing(self._s3.get_object(Bucket=self._bucket, Key=key)["Body"]) as body:
                return body.read()

        return await self._call(key, read)

    async def put(self, key: str, data: bytes) -> None:
        await self._call(key, lambda: self._s3.put_object(Bucket=self._bucket, Key=key, Body=data))

    async def _call(self, key: str, call: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, call)
        except ClientError as error:
            if error.response.get("Error", {}).get("Code") == "NoSuchKey":
                raise ObjectMissing(f"S3 has no object {key}") from error
            raise StoreUnavailable(f"S3 refused the call: {error}") from error
        except BotoCoreError as error:
            raise StoreUnavailable(f"S3 cannot be reached: {error}") from error
        except TimeoutError as error:
            raise StoreUnavailable("S3 did not answer in time") from error

import asyncio

from benchmarks import creation, failover

asyncio.run(creation.main())
asyncio.run(failover.main())

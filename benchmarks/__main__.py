import asyncio

from benchmarks import creation

asyncio.run(creation.main())

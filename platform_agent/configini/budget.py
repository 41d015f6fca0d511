"""Bounds on the work of one rendering. A bundle of a few kilobytes could otherwise ask for hours, or gigabytes."""

from platform_agent.configini.errors import TooLarge

MAX_PLACEHOLDERS = 100_000
MAX_FILLED_CHARACTERS = 8 * 2**20
MAX_PARSED_BYTES = 2**20
MAX_PARSED_LINES = 50_000
MAX_NODES = 50_000
MAX_NESTING = 32
MAX_KEY_LENGTH = 500
MAX_INCLUDES = 100
MAX_INCLUDE_DEPTH = 32
MAX_INCLUDE_BYTES = 300


class Allowance:
    def __init__(self, most: int, refusal: str) -> None:
        self._left = most
        self._refusal = refusal

    def spend(self, amount: int, path: str | None = None, line: int | None = None) -> None:
        self._left -= amount
        if self._left < 0:
            raise TooLarge(self._refusal, path, line)


class Budget:
    """For all files together, since a limit on each could be had 500 times."""

    def __init__(self) -> None:
        parsed = "the engine's own files and those that they include have at most"
        self.placeholders = Allowance(MAX_PLACEHOLDERS, f"the files have at most {MAX_PLACEHOLDERS} placeholders")
        self.filled = Allowance(
            MAX_FILLED_CHARACTERS, f"the placeholders' values come to more than {MAX_FILLED_CHARACTERS // 2**20} MiB"
        )
        self.parsed_bytes = Allowance(MAX_PARSED_BYTES, f"{parsed} {MAX_PARSED_BYTES // 2**20} MiB together")
        self.parsed_lines = Allowance(MAX_PARSED_LINES, f"{parsed} {MAX_PARSED_LINES} lines together")
        self.nodes = Allowance(MAX_NODES, f"{parsed} {MAX_NODES} elements, attributes and values together")
        self.includes = Allowance(MAX_INCLUDES, f"the files have at most {MAX_INCLUDES} includes")

"""The one way in which files are refused."""


class ConfigError(Exception):
    """Its message may reach logs and status, so it never quotes a value or a line that has been filled in."""

    def __init__(self, cause: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(cause if path is None else f"{where(path, line)}: {cause}")
        self.cause = cause
        self.path = path
        self.line = line


class TooLarge(ConfigError):
    """The files exceed a limit on size or number."""


def where(path: str, line: int | None) -> str:
    return path if line is None else f"{path}, line {line}"

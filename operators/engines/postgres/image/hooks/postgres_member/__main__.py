"""Python runs no package's `__main__` again in the helper process from which Patroni starts PostgreSQL."""

from .start import main

main()

"""Run by `platform_core.db.migrate.upgrade`, which owns the connection and its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()

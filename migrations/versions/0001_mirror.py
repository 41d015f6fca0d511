"""The mirror: sites, objects and the change log."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0001"
down_revision = None


def _mirrored_columns() -> list[sa.Column]:
    return [
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("uid", sa.Text, nullable=False),
        sa.Column("category", sa.Text, nullable=False),
        sa.Column("api_group", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("cluster_uid", sa.Text),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("body", JSONB, nullable=False),
    ]


def upgrade() -> None:
    op.create_table(
        "sites",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("leader", sa.Text, nullable=False),
        sa.Column("epoch", sa.BigInteger, nullable=False),
        sa.Column("heartbeat_at", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("name", name="pk_sites"),
    )
    op.create_table(
        "objects",
        *_mirrored_columns(),
        sa.Column("digest", sa.BigInteger, nullable=False),
        sa.Column("mirrored_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.PrimaryKeyConstraint("site", "uid", name="pk_objects"),
    )
    op.create_index("ix_objects_category_project_name_uid", "objects", ["category", "project", "name", "uid"])
    op.create_index("ix_objects_cluster_uid_category", "objects", ["cluster_uid", "category"])
    op.create_table(
        "changes",
        sa.Column("number", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        *_mirrored_columns(),
        sa.PrimaryKeyConstraint("number", name="pk_changes"),
    )
    op.create_table(
        "change_counter",
        sa.Column("singleton", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("latest", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("singleton", name="pk_change_counter"),
        sa.CheckConstraint("singleton", name="ck_change_counter_one_row"),
    )

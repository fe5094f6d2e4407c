"""Previews of problems, which a server fills in as it starts, and the claims of uploads on staged data."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade():
    op.add_column("problems", sa.Column("search_text", sa.Text(), nullable=False, server_default=""))
    op.create_table(
        "problem_previews",
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("slug", name=op.f("pk_problem_previews")),
        sa.ForeignKeyConstraint(["slug"], ["problems.slug"], name=op.f("fk_problem_previews_slug")),
    )
    op.create_table(
        "uploads",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_uploads")),
    )
    op.create_table(
        "blob_claims",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("upload", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest", "upload", name=op.f("pk_blob_claims")),
        sa.ForeignKeyConstraint(
            ["upload"], ["uploads.id"], name=op.f("fk_blob_claims_upload"), ondelete="CASCADE"
        ),
    )

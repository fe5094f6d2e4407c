"""What the list filters problems by, and the stamps of built-in packages"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade():
    op.add_column("problems", sa.Column("difficulty", sa.Text()))
    op.add_column("problems", sa.Column("style", sa.Text()))
    op.add_column("problems", sa.Column("package_stamp", sa.Text()))
    op.create_table(
        "problem_tags",
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("tag", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("slug", "tag", name="pk_problem_tags"),
        sa.ForeignKeyConstraint(["slug"], ["problems.slug"], name="fk_problem_tags_slug"),
    )
    op.execute("DELETE FROM problem_previews")  # a starting server makes them again, and fills in the above

"""More names by which a search finds each problem"""

from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade():
    op.execute("DELETE FROM problem_previews")  # a starting server makes them again, with the search text

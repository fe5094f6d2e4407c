"""Classes, unused passwords, the edits made to a problem, and judge errors in any case"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _flag(name):
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def upgrade():
    op.add_column("users", sa.Column("class_name", sa.Text(), nullable=False, server_default=""))
    op.add_column("users", _flag("self_registered"))
    op.add_column("users", _flag("password_unused"))
    op.add_column("problems", sa.Column("edits", sa.Text()))
    op.add_column("submissions", _flag("has_judge_error"))

    # Only an admin could give a user a name or a role.
    op.execute("UPDATE users SET self_registered = true WHERE name = '' AND NOT is_admin AND NOT is_service")
    op.execute(
        sa.text(
            "UPDATE submissions SET has_judge_error = true WHERE verdict = 'JE' OR (verdict <> 'AC' "
            "AND id IN (SELECT id FROM submission_contents WHERE result LIKE :failed_case))"
        ).bindparams(failed_case='%"verdict":"JE"%')
    )

"""Judge0's unfinished submissions join the one queue, and the tickets of 0.1.0 name their version"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_PAYLOAD = "convert_from(payload, 'UTF8')"
_NAMES_NO_VERSION = rf"{_PAYLOAD} ~ '^\[[^[]*\]$'"  # a list with no list inside
_NAME_VERSIONS = f"""
    UPDATE pgqueuer SET payload = convert_to(CAST(
        CAST({_PAYLOAD} AS jsonb) || jsonb_build_array(jsonb_build_array(problem, problem_version))
    AS text), 'UTF8')
    FROM submissions
    WHERE {_NAMES_NO_VERSION} AND submissions.id = CAST(substring({_PAYLOAD} FROM '[0-9]+') AS bigint)
"""
_QUEUE_JUDGE0 = """
    INSERT INTO pgqueuer (priority, status, entrypoint, payload)
    SELECT 0, 'queued', concat_ws(':', concat('stored-', user_id), language),
        convert_to(CAST(json_build_array(id, user_id, language) AS text), 'UTF8')
    FROM judge0_submissions, LATERAL (
        SELECT CASE
            WHEN language_id = 28 THEN 'pypy'
            WHEN language_id IN (48, 49, 50, 75, 103, 104, 110, 1) THEN 'c'
            WHEN language_id IN (52, 53, 54, 76, 105, 2) THEN 'cpp'
            WHEN language_id IN (62, 91, 4) THEN 'java'
            ELSE 'python'
        END AS language
        FROM json_to_record(CAST(options AS json)) AS given(language_id integer)
    ) AS chosen
    WHERE finished_at IS NULL ORDER BY id
"""


def upgrade():
    op.execute("ALTER TABLE judge0_submissions RENAME COLUMN claimed_until TO started_at")
    op.add_column("judge0_submissions", sa.Column("additional_files", sa.LargeBinary))
    op.execute("UPDATE judge0_submissions SET started_at = NULL WHERE finished_at IS NULL")
    op.execute("DELETE FROM tasks")  # nobody waits for them, and their kinds have changed
    # On SQLite the unfinished rows are the queue. A new PostgreSQL database gets PgQueuer only later.
    if sa.inspect(op.get_bind()).has_table("pgqueuer"):
        op.execute(_NAME_VERSIONS)
        op.execute(f"DELETE FROM pgqueuer WHERE {_NAMES_NO_VERSION}")  # their submissions are gone
        op.execute(_QUEUE_JUDGE0)

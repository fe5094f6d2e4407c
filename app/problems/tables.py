import sqlalchemy as sa

from app.core.database import Id, Moment, metadata

problems = sa.Table(
    "problems",
    metadata,
    sa.Column("slug", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),  # the live one
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()),
    # Kept in step with the submissions, in the same transactions, so that lists need not count.
    sa.Column("submissions", Id, nullable=False),
    sa.Column("accepted", Id, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),  # JSON: what a list shows of the live version
    sa.Column("search_text", sa.Text, nullable=False, server_default=""),  # see app.problems.searching
    # JSON: the parts that were changed here since an upload last stated them.
    sa.Column("edits", sa.Text),
    sa.Column("difficulty", sa.Text),
    sa.Column("style", sa.Text),
    sa.Column("package_stamp", sa.Text),  # of the built-in package's files, when they were last read
)

IS_PUBLIC = problems.c.listed & ~problems.c.hidden
IS_A_QUIZ = problems.c.style.is_not_distinct_from("quiz")

# Apart from `problems`, whose rows are rewritten at every verdict. A starting server fills in missing rows.
previews = sa.Table(
    "problem_previews",
    metadata,
    sa.Column("slug", sa.Text, sa.ForeignKey(problems.c.slug), primary_key=True),
    sa.Column("size", sa.Integer, nullable=False),  # of the body, in bytes
    sa.Column("body", sa.Text, nullable=False),  # JSON: a Preview of the live version
)

tags = sa.Table(
    "problem_tags",
    metadata,
    sa.Column("slug", sa.Text, sa.ForeignKey(problems.c.slug), primary_key=True),
    sa.Column("tag", sa.Text, primary_key=True),
)

# Kept in step with the submissions too: a row for each user with an accepted one.
solvers = sa.Table(
    "solvers",
    metadata,
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("problem", sa.Text, primary_key=True, index=True),
)
IS_SOLVED = sa.exists().where(solvers.c.user_id == sa.bindparam("user"), solvers.c.problem == problems.c.slug)
"""Whether the user whose id is given as `user` has solved a row of `problems`."""

versions = sa.Table(
    "problem_versions",
    metadata,
    sa.Column("slug", sa.Text, sa.ForeignKey(problems.c.slug), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("built_in", sa.Boolean, nullable=False),
    sa.Column("fingerprint", sa.Text, nullable=False),
    sa.Column("given_fingerprint", sa.Text, nullable=False),  # before verification completed it
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("body", sa.Text, nullable=False),  # JSON: a judge.model.problem.Problem
)

LIVE_VERSIONS = problems.join(
    versions, sa.and_(versions.c.slug == problems.c.slug, versions.c.version == problems.c.version)
)

# The known mistakes that teachers added for pupils' wrong programs. They serve every version of a problem.
taught_mistakes = sa.Table(
    "taught_mistakes",
    metadata,
    sa.Column("slug", sa.Text, sa.ForeignKey(problems.c.slug), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),  # JSON: a judge.model.problem.Mistake
)

blobs = sa.Table(
    "blobs",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("staged_at", Moment, index=True),  # none once a published version uses it
)

blob_chunks = sa.Table(
    "blob_chunks",
    metadata,
    sa.Column("digest", sa.Text, sa.ForeignKey(blobs.c.digest, ondelete="CASCADE"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("started_at", Moment, nullable=False),
)

blob_claims = sa.Table(
    "blob_claims",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("upload", sa.Text, sa.ForeignKey(uploads.c.id, ondelete="CASCADE"), primary_key=True),
)

# These two belong to app.authoring.drafts. They are here because a draft keeps staged blobs from being swept.
drafts = sa.Table(
    "drafts",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("slug", sa.Text, nullable=False),
    sa.Column("based_on", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("published_revision", sa.Integer),
    sa.Column("updated_at", Moment, nullable=False),
    sa.Column("owner_id", Id),  # the teacher who began a new problem; none for an admin
)

draft_files = sa.Table(
    "draft_files",
    metadata,
    sa.Column("draft", sa.Text, sa.ForeignKey(drafts.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("path", sa.Text, primary_key=True),
    sa.Column("digest", sa.Text, nullable=False, index=True),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("content", sa.LargeBinary),  # of a typed text; any other file is the blob of its digest
    sa.Column("revision", sa.Integer, nullable=False),
)

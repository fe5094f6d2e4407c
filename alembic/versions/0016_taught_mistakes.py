"""Taught mistakes leave the problems' versions, and the edits that 0.1.0 did not record are found"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

TEXTS = "title", "statement", "editorial", "pitfalls", "starter"
SETTINGS = (
    "tags", "difficulty", "credit", "reveal", "time_limit_ms", "memory_limit_mb", "output_limit_mb",
    "source_limit_kb",
)  # fmt: skip


def run(statement, **values):
    return op.get_bind().execute(sa.text(statement), values)


def as_json(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def body_of(slug, version):
    query = "SELECT body FROM problem_versions WHERE slug = :slug AND version = :version"
    return json.loads(run(query, slug=slug, version=version).scalar_one())


def upgrade():
    op.create_table(
        "taught_mistakes",
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("slug", "name", name="pk_taught_mistakes"),
        sa.ForeignKeyConstraint(["slug"], ["problems.slug"], name="fk_taught_mistakes_slug"),
    )
    query = """SELECT slug, version, edits FROM problems WHERE edits IS NULL OR edits LIKE '%"mistakes"%'"""
    for slug, live, stored in run(query).all():
        edits = move_taught(slug, live, json.loads(stored)) if stored else edits_in_history(slug, live)
        run("UPDATE problems SET edits = :edits WHERE slug = :slug", slug=slug, edits=json.dumps(edits))


def edits_in_history(slug, live):
    """What the latest versions changed, as far back as they differ only in texts and settings."""
    edits, later = set(), body_of(slug, live)
    for version in range(live - 1, 0, -1):
        earlier = body_of(slug, version)
        fields = {field for field in later if later[field] != earlier.get(field)} - {"limit_rule"}
        if not fields.issubset(TEXTS + SETTINGS):
            break
        edits |= {(field,) for field in fields.intersection(SETTINGS)}
        for field in fields.intersection(TEXTS):
            edits |= {(field, locale) for locale, _ in later[field].items() ^ earlier[field].items()}
        later = earlier
    return sorted(edits)


def move_taught(slug, live, edits):
    """Returns the other edits."""
    names = {part[1] for part in edits if part[0] == "mistakes"}
    taught = {each["name"]: each for each in body_of(slug, live)["mistakes"] if each["name"] in names}
    for name, mistake in taught.items():
        insert = "INSERT INTO taught_mistakes (slug, name, body) VALUES (:slug, :name, :body)"
        run(insert, slug=slug, name=name, body=as_json(mistake))
    for version in range(1, live + 1):
        body = body_of(slug, version)
        others = [each for each in body["mistakes"] if each["name"] not in taught]
        if others != body["mistakes"]:
            run(
                "UPDATE problem_versions SET body = :body, given_fingerprint = '' "
                "WHERE slug = :slug AND version = :version",
                slug=slug,
                version=version,
                body=as_json(body | {"mistakes": others}),
            )
    for name in names - taught.keys():  # a restored version or a draft took it back
        forget(slug, name)
    return [part for part in edits if not (part[0] in ("mistake", "mistakes") and part[1] in names)]


def forget(slug, name):
    query = "SELECT id FROM submissions WHERE problem = :slug AND mistake = :name"
    for id in run(query, slug=slug, name=name).scalars().all():
        result = json.loads(run("SELECT result FROM submission_contents WHERE id = :id", id=id).scalar_one())
        update = "UPDATE submission_contents SET result = :result WHERE id = :id"
        run(update, id=id, result=as_json(result | {"hint": None}))
        run("UPDATE submissions SET mistake = NULL WHERE id = :id", id=id)

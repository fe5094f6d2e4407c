"""Runs migrations on the database that the service hands over, or else on the configured one."""

from alembic import context

from app.core.database import Database, Moment
from app.core.settings import Settings


def render_item(kind, item, _):
    # Migrations must keep working whatever becomes of the service's own types.
    return "sa.DateTime()" if kind == "type" and isinstance(item, Moment) else False


def migrate(connection):
    from app.main.tables import is_ours, metadata

    context.configure(
        connection,
        target_metadata=metadata,
        include_name=is_ours,
        render_item=render_item,
        render_as_batch=True,
    )
    context.run_migrations()


database = context.config.attributes.get("database") or Database(Settings().database)
with database.schema_change() as connection:
    migrate(connection)

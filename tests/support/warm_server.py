"""What `warm_start` loads once: the libraries, most of the service, and the compiled templates."""

import gc

import alembic.command  # noqa: F401
import psycopg  # noqa: F401

import judge.sandbox.slot  # noqa: F401
from app.core.translation import LOCALES
from app.web.view import _templates

for templates in map(_templates, LOCALES):
    for name in templates.list_templates():
        templates.get_template(name)
gc.freeze()

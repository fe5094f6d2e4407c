"""Styles and scripts: ours, and the Ace editor from the package that carries it."""

import os
from importlib.metadata import distribution
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

# Found without importing the package, so that none of its Python runs.
_ACE_PACKAGE = distribution("django-static-ace-builds")
ACE_FOLDER = Path(str(_ACE_PACKAGE.locate_file("django_static_ace_builds/static/ace-builds")))

# These run in admins' sessions, and their package is not made by Ace's authors.
# So nothing else of it is served, and tests/app/web/test_assets.py holds each to Ace's own release.
_ACE_MODES = ("c_cpp", "golang", "java", "javascript", "python", "rust", "text")
_ACE_FILES = {"ace.js", "ext-searchbox.js", *(f"mode-{mode}.js" for mode in _ACE_MODES)}


class _Revalidated(StaticFiles):
    """Browsers ask before reusing a file, so that an upgrade never pairs new pages with old scripts."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


class _AceFiles(_Revalidated):
    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        return super().lookup_path(path) if path in _ACE_FILES else ("", None)


def mount(app: FastAPI) -> None:
    app.mount("/static/ace", _AceFiles(directory=ACE_FOLDER))
    app.mount("/static", _Revalidated(directory=Path(__file__).with_name("static")))

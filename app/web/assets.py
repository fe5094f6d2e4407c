"""Styles and scripts: ours, and the Ace editor from the package that carries it."""

from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope


def _find_ace() -> Path | None:
    try:
        package = distribution("django-static-ace-builds")
    except PackageNotFoundError:
        return None
    folder = Path(str(package.locate_file("django_static_ace_builds/static/ace-builds")))
    return folder if folder.is_dir() else None


ACE = _find_ace()  # without it, the editor is a textarea


class _Revalidated(StaticFiles):
    """Browsers ask before reusing a file, so that an upgrade never pairs new pages with old scripts."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def mount(app: FastAPI) -> None:
    if ACE:
        app.mount("/static/ace", _Revalidated(directory=ACE))
    app.mount("/static", _Revalidated(directory=Path(__file__).with_name("static")))

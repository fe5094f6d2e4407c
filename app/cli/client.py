"""The commands that talk to a server. They work on any operating system."""

import json
import os
import shutil
import stat
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast
from urllib.parse import quote

import httpx2

from app.cli import terminal
from app.errors import Conflict, Invalid, Refusal, Unauthenticated, Unavailable
from app.settings import Settings
from judge.blobs import CHUNK_BYTES
from judge.packages import zip_folder

_RECONNECTS = 60


def submit_file(problem: str, file: Path, as_json: bool, language: str, lang: str | None) -> int:
    body = {"problem": problem, "source": terminal.read_source(file), "language": language}
    with _server() as server:
        server.params = httpx2.QueryParams(lang=terminal.hint_language(lang))
        id = _checked(server.post("/submissions", json=body)).json()["id"]
        if not as_json:
            terminal.say(f"Submission {id}", "bold")
            terminal.show_case_heading()
        shown = set()
        for kind, news in _events(server, id):
            if kind == "case" and not as_json and news["name"] not in shown:
                shown.add(news["name"])
                terminal.show_case(news)
    if as_json:
        print(json.dumps(news))
    else:
        terminal.show_result(news)
    return {"AC": 0, "JE": 2}.get(news["verdict"], 1)


def push_package(path: Path, slug: str | None, dry_run: bool, time_limit_ms: int | None) -> int:
    slug = slug or (path.resolve().name if path.is_dir() else path.stem)
    params: dict[str, int] = {"dry_run": dry_run} | (
        {"time_limit_ms": time_limit_ms} if time_limit_ms else {}
    )
    with _server() as server, _zipped(path) as file, terminal.progress_bar() as progress:
        _checked(server.get("/admin/workers"))  # a wrong token is better found before a long upload
        size = file.seek(0, os.SEEK_END)
        file.seek(0)

        def chunks() -> Iterator[bytes]:
            advance = progress("Uploading", size)
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
                advance(len(chunk))
            progress("Verifying on the server", None)

        headers = {"Content-Type": "application/zip", "Content-Length": str(size)}
        response = server.put(_package_path(slug), params=params, content=chunks(), headers=headers)
    if response.status_code == 422:
        terminal.complain(f"Nothing was published. {_detail(response)}")
        return 1
    published = _checked(response).json()
    terminal.show_report(published["report"])
    if dry_run:
        terminal.say("This was a dry run: nothing was published.")
    else:
        state = "is live" if published["changed"] else "is unchanged"
        terminal.say(
            f"Version {published['version']} {state} at {Settings().url.rstrip('/')}/problems/{slug}"
        )
    return 0


def pull_package(slug: str, output: Path) -> None:
    if output.exists():
        raise Conflict(f"{output} exists already. Choose another --output, or remove it first.")
    with tempfile.TemporaryDirectory(prefix=".pull-", dir=output.parent) as folder:
        download = Path(folder) / "package.zip"
        with (
            _server() as server,
            terminal.progress_bar() as progress,
            server.stream("GET", _package_path(slug)) as response,
            download.open("wb") as file,
        ):
            advance = progress("Downloading", int(response.headers.get("Content-Length", 0)) or None)
            for chunk in _checked(response).iter_bytes():
                advance(file.write(chunk))
        if output.suffix != ".zip":
            with zipfile.ZipFile(download) as archive:
                if any(stat.S_ISLNK(entry.external_attr >> 16) for entry in archive.infolist()):
                    raise Invalid("This package holds links. Pull it as a .zip, and unpack that with unzip.")
                archive.extractall(Path(folder) / "unpacked")
            download = Path(folder) / "unpacked"
        shutil.move(download, output)
    terminal.say(f"Wrote {output}")


@contextmanager
def _zipped(path: Path) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() if path.is_dir() else path.open("rb") as file:
        if path.is_dir():
            with terminal.progress_bar() as progress:
                progress("Zipping", None)
                zip_folder(path, cast(BinaryIO, file))
        yield cast(BinaryIO, file)


@contextmanager
def _server() -> Iterator[httpx2.Client]:
    settings = Settings()
    headers = {"Authorization": f"Bearer {_token(settings)}"}
    try:
        base = f"{settings.url.rstrip('/')}/api/v1"
        with httpx2.Client(
            base_url=base, headers=headers, timeout=httpx2.Timeout(None, connect=10)
        ) as client:
            yield client
    except (httpx2.TransportError, httpx2.InvalidURL) as error:
        raise Unavailable(f"Cannot reach {settings.url}: {error}. Is EMBERJUDGE_URL right?") from error


def _token(settings: Settings) -> str:
    """The admin token of this machine's own server is used only for a server on this machine."""
    if token := settings.token:
        if not token.get_secret_value().isascii():
            raise Invalid("EMBERJUDGE_TOKEN has characters that no token has.")
        return token.get_secret_value().strip()
    if httpx2.URL(settings.url).host in ("127.0.0.1", "localhost", "::1"):
        if settings.admin_token:
            return settings.admin_token.get_secret_value()
        if settings.admin_token_file.exists():
            return settings.admin_token_file.read_text(encoding="utf-8-sig").strip()
    raise Unauthenticated(
        "Set EMBERJUDGE_TOKEN to your token. POST /api/v1/tokens gives one for your password."
    )


def _events(server: httpx2.Client, id: int) -> Iterator[tuple[str, terminal.Json]]:
    """Up to and including `done`. The stream starts over when the server has restarted."""
    for _ in range(_RECONNECTS):
        try:
            with server.stream("GET", f"/submissions/{id}/events") as response:
                for event in httpx2.EventSource(_checked(response), max_event_size=None):
                    yield event.event, json.loads(event.data)
                    if event.event == "done":
                        return
        except (httpx2.TransportError, Unavailable):
            pass
        time.sleep(1)
    raise Unavailable(f"Lost the server. Submission {id} is stored, and will be judged when it is back.")


def _package_path(slug: str) -> str:
    return f"/admin/problems/{quote(slug, safe='')}/package"


def _checked(response: httpx2.Response) -> httpx2.Response:
    if not response.is_success:
        raise (Unavailable if response.is_server_error else Refusal)(_detail(response))
    return response


def _detail(response: httpx2.Response) -> str:
    try:
        return str(json.loads(response.read())["detail"])
    except (ValueError, LookupError, TypeError):
        return f"{response.url} answered {response.status_code} {response.reason_phrase}."

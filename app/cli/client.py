"""The commands that talk to a server. They work on any operating system."""

import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast
from urllib.parse import quote

import httpx2

from app.cli import terminal
from app.cli.following import Event, exit_status, follow
from app.cli.reports import explain, show_import, show_report
from app.cli.results import Json
from app.cli.sources import infer_language, read_source
from app.core.errors import Conflict, Invalid, NotFound, Refusal, Unauthenticated, Unavailable
from app.core.settings import Settings
from app.problems import SLUG_PATTERN
from judge.model.blobs import CHUNK_BYTES
from judge.model.messages import Message, msg
from judge.packages import zip_folder
from judge.packages.collection import open_collection
from judge.packages.tree import resolve_links

_RECONNECTS = 60
_POLL_S = 0.5


def submit_file(
    problem: str, file: Path, as_json: bool, language: str | None, encoding: str | None, exam: str | None
) -> int:
    source = read_source(file, encoding)
    with connect() as server:
        language = language or infer_language(file, _languages_of(server, problem))
        body = {"problem": problem, "source": source, "language": language, "exam": exam}
        id = checked(server.post("/submissions", json=body)).json()["id"]
        if not as_json:
            terminal.say(msg("cli_submission", "Submission {id}", id=id), "bold")
        result = follow(
            _events(server, id), lambda: checked(server.post(f"/submissions/{id}/cancel")).json(), as_json
        )
    # An exam may withhold the verdict, and then the samples decide.
    return exit_status(
        {result["verdict"]} if result["verdict"] else {case["verdict"] for case in result["cases"]}
    )


def _languages_of(server: httpx2.Client, problem: str) -> list[str]:
    """Those that a problem takes. If it cannot be read, the submission's own refusal says why."""
    response = server.get(f"/problems/{quote(problem, safe='')}")
    with suppress(ValueError, LookupError, TypeError):
        return list(response.json()["languages"])
    return []


def push_package(
    path: Path,
    slug: str | None,
    time_limit_ms: int | None,
    encoding: str | None,
    *,
    dry_run: bool,
    overwrite: bool,
    visibility: str | None,
    rejudge: bool,
) -> int:
    slug = slug or (path.resolve().name if path.is_dir() else path.stem)
    if not re.fullmatch(SLUG_PATTERN, slug):
        raise Invalid(
            msg(
                "cli_bad_slug",
                "{slug!r} cannot be a slug: give a --slug of up to 64 ASCII letters, digits, - and _.",
                slug=slug,
            )
        )
    options = {
        "dry_run": dry_run,
        "overwrite": overwrite,
        "visibility": visibility,
        "time_limit_ms": time_limit_ms,
        "encoding": encoding,
    }
    job = _upload("PUT", _package_path(slug), path, options)
    if job["status"] != "done":
        terminal.complain(
            msg("cli_not_published", "Nothing was published. {cause}", cause=_why_unfinished(job))
        )
        return _failure_status(job)
    published = job["result"]
    show_report(published["report"])
    version, url = published["version"], f"{Settings().url.rstrip('/')}/problems/{slug}"
    if dry_run:
        terminal.say(msg("cli_dry_run", "This was a dry run: nothing was published."))
    elif published["changed"]:
        terminal.say(msg("cli_published", "Version {version} is live at {url}", version=version, url=url))
    else:
        terminal.say(
            msg("cli_unchanged", "Version {version} is unchanged at {url}", version=version, url=url)
        )
    if not dry_run:
        _settle_scores(slug, rejudge)
    return 0


def import_collection(path: Path, options: dict[str, Any]) -> int:
    job = _upload("POST", "/admin/imports", path, options)
    rows = job["result"]["items"] if job["result"] else []
    show_import(rows)
    if job["status"] != "done":
        terminal.complain(_why_unfinished(job))
        return _failure_status(job)
    if options["dry_run"]:
        terminal.say(msg("cli_dry_run", "This was a dry run: nothing was published."))
    return int(any(row["error"] for row in rows))


def _upload(method: str, address: str, path: Path, options: dict[str, Any]) -> Json:
    """Sends a file or folder, and follows the job that this starts to its end. Ctrl+C cancels the job."""
    params = {name: value for name, value in options.items() if value} | {"background": True}
    with connect() as server, _zipped(path) as file, terminal.progress_bar() as progress:
        # A wrong token is better found before a long upload.
        checked(server.get("/admin/problems", params={"limit": 1}))
        size = file.seek(0, os.SEEK_END)
        file.seek(0)

        def chunks() -> Iterator[bytes]:
            advance = progress(msg("cli_uploading", "Uploading"), size)
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
                advance(len(chunk))

        headers = {"Content-Type": "application/octet-stream", "Content-Length": str(size)}
        response = server.request(method, address, params=params, content=chunks(), headers=headers)
        job: Json = checked(response).json()
        step, done, pause_s = None, 0, _POLL_S / 16
        try:
            while job["status"] == "running":
                if step != (job["step"], job["total"]):
                    step = job["step"], job["total"]
                    advance, done = progress(job["step"], job["total"] or None), 0
                advance(job["done"] - done)
                done, pause_s = job["done"], min(2 * pause_s, _POLL_S)
                time.sleep(pause_s)
                job = checked(server.get(f"/admin/jobs/{job['id']}")).json()
        except KeyboardInterrupt:
            server.post(f"/admin/jobs/{job['id']}/cancel")
            raise
    return job


def _why_unfinished(job: Json) -> Message:
    if job["error"]:
        return explain(job["error"])
    return msg("cli_job_cancelled", "An admin has cancelled it.")


def _failure_status(job: Json) -> int:
    """1 if the file is to blame, and 2 if the server could not do its work."""
    return 1 if job["error"] and job["error"]["status"] < 500 else 2


def _settle_scores(slug: str, rejudge: bool) -> None:
    """Offers a rejudge if scores come from other data, or with `rejudge`, starts it and follows it."""
    path = f"/admin/problems/{slug}/rejudge"
    with connect() as server:
        status = checked(server.get(path)).json()
        if not (count := status["outdated"] or status["judge_errors"]):
            return
        if not rejudge:
            terminal.say(
                msg(
                    "cli_rejudge_needed",
                    "Submissions that need a rejudge: {count}. Push again with --rejudge to start it.",
                    count=count,
                )
            )
            return
        waiting = total = checked(server.post(path)).json()["count"]
        with terminal.progress_bar() as progress:
            advance = progress(msg("cli_rejudging", "Rejudging"), total)
            while waiting:
                time.sleep(_POLL_S)
                before, waiting = waiting, checked(server.get(path)).json()["waiting"]
                advance(before - waiting)
    terminal.say(msg("cli_rejudged", "Submissions rejudged: {count}", count=total))


def pull_package(slug: str, output: Path) -> None:
    if output.exists():
        raise Conflict(
            msg(
                "cli_output_exists",
                "{path} exists already. Choose another --output, or remove it first.",
                path=output,
            )
        )
    if not output.parent.is_dir():
        raise NotFound(msg("cli_no_folder", "There is no folder {path}.", path=output.parent))
    with tempfile.TemporaryDirectory(prefix=".pull-", dir=output.parent) as folder:
        download = Path(folder) / "package.zip"
        with connect() as server, terminal.progress_bar() as progress, download.open("wb") as file:
            progress(msg("cli_server_zipping", "Zipping on the server"), None)
            with server.stream("GET", _package_path(slug)) as response:
                advance = progress(
                    msg("cli_downloading", "Downloading"),
                    int(response.headers.get("Content-Length", 0)) or None,
                )
                for chunk in checked(response).iter_bytes():
                    advance(file.write(chunk))
        if output.suffix != ".zip":
            download = _unpacked(download)
        shutil.move(download, output)
    terminal.say(msg("cli_wrote", "Wrote {path}", path=output))


def _unpacked(archive: Path) -> Path:
    """A link becomes a copy, which every system can hold."""
    folder = archive.with_suffix("")
    with open_collection(archive) as (package, *_):
        for name, file in resolve_links(package.entries).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("wb") as copy:
                copy.writelines(file.chunks())
    return folder


@contextmanager
def _zipped(path: Path) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() if path.is_dir() else path.open("rb") as file:
        if path.is_dir():
            with terminal.progress_bar() as progress:
                progress(msg("cli_zipping", "Zipping"), None)
                zip_folder(path, cast(BinaryIO, file))
        yield cast(BinaryIO, file)


@contextmanager
def connect() -> Iterator[httpx2.Client]:
    settings = Settings()
    try:
        base = httpx2.URL(f"{settings.url.strip().rstrip('/')}/api/v1")
        if base.scheme not in ("http", "https"):
            raise Invalid(
                msg(
                    "cli_bad_url",
                    "EMBERJUDGE_URL must start with http:// or https://, unlike {url}.",
                    url=settings.url,
                )
            )
        is_local = base.host in ("127.0.0.1", "localhost", "::1")
        with httpx2.Client(
            base_url=base,
            params={"lang": terminal.reader_locale()},
            headers={"Authorization": f"Bearer {_token(settings, is_local)}"},
            timeout=httpx2.Timeout(None, connect=10),
            trust_env=not is_local,  # a proxy from the environment has no way to this machine's own server
        ) as client:
            yield client
    except (httpx2.TransportError, httpx2.InvalidURL) as error:
        raise Unavailable(
            msg(
                "cli_unreachable",
                "Cannot reach {url}: {cause}. Is EMBERJUDGE_URL right?",
                url=settings.url,
                cause=str(error),
            )
        ) from error


def _token(settings: Settings, is_local: bool) -> str:
    """The admin token of this machine's own server is used only for a server on this machine."""
    if token := settings.token:
        if not token.get_secret_value().isascii():
            raise Invalid(msg("cli_bad_token", "EMBERJUDGE_TOKEN has characters that no token has."))
        return token.get_secret_value().strip()
    if is_local:
        if settings.admin_token:
            return settings.admin_token.get_secret_value()
        if settings.admin_token_file.exists():
            return settings.admin_token_file.read_text(encoding="utf-8-sig").strip()
    raise Unauthenticated(
        msg(
            "cli_no_token",
            "Set EMBERJUDGE_TOKEN to your token. POST /api/v1/tokens gives one for your password.",
        )
    )


def _events(server: httpx2.Client, id: int) -> Iterator[Event]:
    """Up to and including `done`. The stream starts over when the server has restarted."""
    for _ in range(_RECONNECTS):
        try:
            with server.stream("GET", f"/submissions/{id}/events") as response:
                for event in httpx2.EventSource(checked(response), max_event_size=None):
                    yield event.event, json.loads(event.data)
                    if event.event == "done":
                        return
        except (httpx2.TransportError, Unavailable):
            pass
        time.sleep(1)
    raise Unavailable(
        msg(
            "cli_server_lost",
            "Lost the server. Submission {id} is stored, and will be judged when it is back.",
            id=id,
        )
    )


def _package_path(slug: str) -> str:
    return f"/admin/problems/{quote(slug, safe='')}/package"


def checked(response: httpx2.Response) -> httpx2.Response:
    if not response.is_success:
        raise (Unavailable if response.is_server_error else Refusal)(_detail(response))
    return response


def _detail(response: httpx2.Response) -> Message:
    """The cause of a refusal, which our server has already put in the reader's locale."""
    try:
        return msg("cli_server_says", "{detail}", detail=str(json.loads(response.read())["detail"]))
    except (ValueError, LookupError, TypeError):
        status = f"{response.status_code} {response.reason_phrase}"
        return msg("cli_odd_answer", "{url} answered {status}.", url=str(response.url), status=status)

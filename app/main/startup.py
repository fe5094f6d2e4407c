"""Puts a server or a worker together, and takes it apart again."""

import fcntl
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import structlog
from pydantic import SecretStr

import app.authoring.grouping
import app.authoring.inspecting
import app.problems.tasks
import app.runs.tasks  # noqa: F401 (importing a task registers it)
from app.accounts.auth import Gate
from app.accounts.limits import UserLimits
from app.accounts.logic import ensure_admin
from app.accounts.schemas import AdminToken, User
from app.accounts.token_cache import TokenCache
from app.authoring.drafts.storage import Drafts
from app.authoring.jobs import Jobs
from app.compat.judge0 import store as judge0
from app.compat.judge0.running import run_stored
from app.compat.judge0.views import ReadBudget
from app.core.database import Database
from app.core.errors import Conflict, Invalid
from app.core.logs import announce
from app.core.metrics import Metrics
from app.core.parts import Parts
from app.core.settings import Settings
from app.problems import bank
from app.problems.built_ins import load_built_ins
from app.problems.catalog import Catalog
from app.problems.publishing import Publisher
from app.queue.embedded import EmbeddedQueue
from app.queue.hub import Hub
from app.queue.queue import Queue
from app.queue.worker import Worker
from app.runs.executions import Executor
from app.seats.gate import MAY_BE_IN_A_LAB, LabGate
from app.submissions import state
from app.submissions.answers import regrade
from app.submissions.arrivals import answer_other_servers
from app.submissions.worker import SubmissionWorker
from judge.model.messages import msg
from judge.sandbox.model import MIB
from judge.scheduling.scheduler import Scheduler, open_scheduler

_HEAD_START_S = 3  # that the first submissions have over the other languages' self-tests

log = structlog.get_logger()


@contextmanager
def open_server(settings: Settings, slots: int, read_bank: bank.Reader) -> Iterator[Parts]:
    with ExitStack() as stack:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch = settings.data_dir / "scratch"
        database = stack.enter_context(closing(Database(settings.database)))
        if database.file:
            stack.enter_context(only_server_on(database.file))
            shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(mode=0o700, exist_ok=True)
        catalog, hub, metrics = Catalog(database, settings.case_cache_mb * MIB), Hub(), Metrics()
        catalog.after_new_version.append(partial(regrade, catalog))
        with ThreadPoolExecutor(1) as meanwhile:  # the slots mostly wait for their zygotes
            preparing = meanwhile.submit(prepare_storage, catalog, read_bank)
            scheduler = _scheduler(stack, settings, slots) if slots else None
        admin = preparing.result()
        token = _admin_token(settings)
        answer_other_servers(database, hub)
        queue = _queue(settings, catalog, hub, metrics, scheduler, serves_requests=True)
        stack.callback(queue.stop)
        (store := judge0.Store(database, settings)).follow(hub)
        yield {
            Settings: settings,
            Database: database,
            Catalog: catalog,
            Drafts: Drafts(catalog),
            Hub: hub,
            Jobs: Jobs(database),
            Queue: queue,
            Metrics: metrics,
            AdminToken: AdminToken(SecretStr(token), admin),
            UserLimits: (limits := UserLimits(settings)),
            TokenCache: TokenCache(database, settings.session_idle_s, MAY_BE_IN_A_LAB),
            Gate: LabGate(database),
            Executor: Executor(queue, limits),
            judge0.Store: store,
            ReadBudget: ReadBudget(),
            Publisher: Publisher(catalog, queue, hub, admin, scratch),
        }


@contextmanager
def open_worker(settings: Settings, slots: int) -> Iterator[Metrics]:
    """Judges from the shared queue until the block ends."""
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(settings.database)))
        if not database.is_postgres:
            raise Invalid(
                msg(
                    "worker_needs_postgres",
                    "A worker needs EMBERJUDGE_DATABASE_URL=postgresql://…. On SQLite, `serve` judges.",
                )
            )
        scheduler, metrics = _scheduler(stack, settings, slots), Metrics()
        with database.setup_lock():
            prepare_schema(database)
        catalog = Catalog(database, settings.case_cache_mb * MIB)
        stack.callback(_queue(settings, catalog, Hub(), metrics, scheduler, serves_requests=False).stop)
        yield metrics


def prepare_storage(catalog: Catalog, read_bank: bank.Reader = bank.read) -> User:
    """Brings the schema and the built-in problems up to this release, and returns the admin."""
    with catalog.database.setup_lock():
        prepare_schema(catalog.database)
        admin = ensure_admin(catalog.database)
        catalog.prepare()
        load_built_ins(catalog, read_bank)
    return admin


def prepare_schema(database: Database) -> None:
    database.migrate()
    if database.is_postgres:
        from app.queue.postgres import entries

        entries.install(database)


@contextmanager
def only_server_on(file: Path) -> Iterator[None]:
    """The kernel drops the lock however the process ends."""
    with file.with_suffix(".lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Conflict(
                msg(
                    "data_folder_in_use",
                    "Another emberjudge server is already using the data folder {folder}.",
                    folder=file.parent,
                )
            ) from None
        if not file.exists():
            file.touch(mode=0o600)  # it holds hidden cases, whatever the mode of its folder
        yield


def _scheduler(stack: ExitStack, settings: Settings, slots: int) -> Scheduler:
    scheduler = stack.enter_context(
        open_scheduler(
            settings.runtimes(), slots, settings.private_paths, settings.idle_s, settings.folder_limits
        )
    )
    for language in settings.pythons:
        scheduler.self_test(language)
    scheduler.self_tests.run_in_background(
        _HEAD_START_S, lambda reason: log.warning("a language is left out", reason=reason)
    )
    return scheduler


def _queue(
    settings: Settings,
    catalog: Catalog,
    hub: Hub,
    metrics: Metrics,
    scheduler: Scheduler | None,
    *,
    serves_requests: bool,
) -> Queue:
    database, worker = catalog.database, None
    if scheduler:
        tickets = SubmissionWorker(database, catalog, scheduler, hub, metrics, settings.max_stored_bytes)
        worker = Worker(
            scheduler, hub, tickets, catalog, partial(run_stored, judge0.Store(database, settings))
        )
    if database.is_postgres:
        from app.queue.postgres.queue import PostgresQueue  # its drivers would slow every other start

        return PostgresQueue(database, hub, worker, serves_requests=serves_requests)
    if worker:
        with database.read() as connection:
            worker.accept([*state.unfinished(connection), *judge0.unfinished(connection)])
    return EmbeddedQueue(worker)


def _admin_token(settings: Settings) -> str:
    if settings.admin_token:
        return settings.admin_token.get_secret_value()
    path = settings.admin_token_file
    if not path.exists():
        token = secrets.token_urlsafe(32)
        # Linked into place whole, so that neither a crash nor a second node can leave half a token.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as file, suppress(FileExistsError):
            print(token, file=file, flush=True)
            os.fsync(file.fileno())
            os.link(file.name, path)
            announce(f"Admin token (shown this once, and kept in {path}): {token}")
    if not (token := path.read_text(encoding="utf-8-sig").strip()):
        raise Invalid(
            msg(
                "admin_token_empty",
                "{path} is empty. Delete it, and a new admin token will be made.",
                path=path,
            )
        )
    return token

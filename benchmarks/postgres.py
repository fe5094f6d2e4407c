"""An API node with no slots and local workers on PostgreSQL, against the embedded mode. Light program."""

from contextlib import ExitStack
from statistics import median

import psutil
import psycopg

from benchmarks.common import (
    BATCH,
    CASES,
    ROUNDS,
    SLOTS,
    accepted,
    alternate,
    folder,
    judged_rate,
    median_ratio,
    median_seconds,
    ms,
    row,
    server,
)
from tests.support.postgres import Postgres, find_binaries
from tests.support.server import A_PLUS_B, Node, sum_problem

_ONE_AT_A_TIME = 80


def run():
    if not find_binaries():
        row("PostgreSQL is not installed")
        return
    with Postgres() as postgres, folder() as data, server() as embedded:
        url = postgres.new_database()
        with server(slots=0, database_url=url) as api:
            with Node(data, "worker", "--slots", SLOTS, database_url=url):
                _one_worker(embedded, api, url)
            _several_workers(embedded, api, url, data)


def _several_workers(embedded, api, url, data):
    row("workers of one slot each, cases/s", "embedded", "PostgreSQL", "ratio")
    with ExitStack() as workers:
        for count in range(1, 5):
            workers.enter_context(Node(data / str(count), "worker", "--slots", 1, database_url=url))
            if count in (1, 2, 4):
                judged_rate(api.admin, "sum", A_PLUS_B, 4 * count)
                _rates(f"  {count}", embedded, api, rounds=3)


def _rates(label, embedded, api, rounds):
    alone, shared = alternate(
        lambda: judged_rate(embedded.admin, "sum", A_PLUS_B),
        lambda: judged_rate(api.admin, "sum", A_PLUS_B),
        rounds=rounds,
    )
    row(label, f"{median(alone):,.0f}", f"{median(shared):,.0f}", f"{median_ratio(shared, alone):.0%}")


def _one_worker(embedded, api, url):
    with psycopg.connect(url, autocommit=True) as connection:
        for judge in (embedded, api):
            judged_rate(judge.admin, judge.add_problem(sum_problem(CASES), "sum"), A_PLUS_B, 10)
        before = _spent(connection)
        row(f"one worker of {SLOTS} slots", "embedded", "PostgreSQL", "ratio")
        _rates("  cases/s", embedded, api, ROUNDS)
        in_batches = _spent(connection)
        times = [
            median_seconds(lambda j=judge: accepted(j.admin, "sum", A_PLUS_B), _ONE_AT_A_TIME)
            for judge in (embedded, api)
        ]
        row("  one submission, request to verdict", *map(ms, times))
        row("the database's cost for a submission", "CPU", "log written", "transactions")
        _cost("  in batches", before, in_batches, ROUNDS * BATCH)
        _cost("  one at a time", in_batches, _spent(connection), _ONE_AT_A_TIME)


def _spent(connection):
    """CPU seconds of all PostgreSQL's processes, bytes of write-ahead log, and writing transactions."""
    postmaster = psutil.Process(connection.info.backend_pid).parent()
    cpu_s = sum(postmaster.cpu_times()[:4]) + sum(sum(each.cpu_times()[:2]) for each in postmaster.children())
    query = "SELECT pg_current_wal_lsn() - '0/0', txid_snapshot_xmax(txid_current_snapshot())"
    return cpu_s, *map(float, connection.execute(query).fetchone())


def _cost(label, before, after, submissions):
    cpu_s, log_bytes, transactions = (
        (late - early) / submissions for early, late in zip(before, after, strict=True)
    )
    row(label, ms(cpu_s), f"{log_bytes / 1000:.1f} kB", f"{transactions:.1f}")

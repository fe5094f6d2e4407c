"""What uploads leave in the database, what lists read from it, and what stays in memory."""

import gc
import json
import shutil
import subprocess
import sys
import tracemalloc
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection

import pytest
import sqlalchemy as sa

from app.core.bundled import built_in_packages
from app.core.database import Database, now
from app.core.settings import Settings
from app.problems import catalog as catalogs
from app.problems import reading
from app.problems.built_ins import load_built_ins
from app.problems.catalog import Catalog, Version
from app.problems.tables import IS_PUBLIC, blob_chunks, blob_claims, blobs, previews, uploads, versions
from app.problems.uploads import Upload, sweep
from judge.model.blobs import CHUNK_BYTES, FolderStore
from judge.model.problem import Leeway, ProblemError
from judge.packages import ProblemJson, read_json
from tests.judge.packages.building import CURRENT, case, zipped
from tests.support.installation import at_once, sleepy, unique
from tests.support.server import A_PLUS_B, ROOT, submit, sum_problem, wait_until


@pytest.fixture
def database(installation):
    with closing(Database(installation.database_url or installation.folder / "db")) as database:
        database.migrate()
        yield database


@pytest.fixture
def catalog(database):
    return Catalog(database, 0)


@pytest.fixture
def publish(catalog, tmp_path):
    def publish(slug, **fields):
        files = FolderStore(tmp_path)
        problem = read_json(ProblemJson(**sum_problem() | fields), files).problem
        with closing(Upload.begin(catalog.store)) as upload:
            upload.stage(problem.blobs(), files)
            live = current.version.version if (current := catalog.current(slug)) else 0
            return Version(slug, catalog.store_version(slug, problem, problem.fingerprint(), upload, live))

    return publish


@pytest.fixture
def served_database(server):
    url = server.settings["database_url"] or Settings(data_dir=server.data_dir, database_url=None).database
    with closing(Database(url)) as database:
        yield database


def stored(database):
    with database.read() as connection:
        tables = blobs, blob_chunks, blob_claims, uploads
        return [connection.scalar(sa.select(sa.func.count()).select_from(table)) for table in tables]


def with_new_data(reference, answer=None):
    """A problem whose input, and whose answer as the reference makes it, no other problem has."""
    number = int(unique("")[1:], 16)
    return sum_problem(reference=reference) | {"cases": [{"input": f"{number} 1", "answer": answer}]}


def test_the_same_upload_is_published_again_only_to_gain_leeway(catalog, publish):
    given = catalog.problem(publish("sum"))
    cases = tuple(each.model_copy(update={"leeway": Leeway(every_zero=True)}) for each in given.cases)
    fair = given.model_copy(update={"cases": cases})
    with closing(Upload.begin(catalog.store)) as upload:
        for problem, based_on in ((fair, 1), (fair, 2), (given, 2)):
            assert catalog.store_version("sum", problem, given.fingerprint(), upload, based_on) == 2


def test_refused_upload_and_dry_run_store_nothing(server, served_database):
    before, path = stored(served_database), f"/admin/problems/{unique('nothing')}"
    assert server.admin.put(path, json=with_new_data(A_PLUS_B, unique("wrong"))).status_code == 422
    assert stored(served_database) == before
    assert server.admin.put(path, json=with_new_data(A_PLUS_B), params={"dry_run": True}).status_code == 200
    assert stored(served_database) == before


@pytest.mark.parametrize("as_package", [False, True])
def test_upload_whose_client_leaves_stores_nothing(server, served_database, as_package):
    before, slug = stored(served_database), unique("left")
    if as_package:
        files = CURRENT | case("secret/2", slug, "0") | {"submissions/accepted/sum.py": sleepy(5)}
        path, body = f"{slug}/package?time_limit_ms=60000", zipped(files)
    else:
        path, body = slug, json.dumps(with_new_data(sleepy(5)) | {"time_limit_ms": 60_000}).encode()
    headers = {"Authorization": server.admin.headers["Authorization"], "Content-Type": "application/json"}
    with closing(HTTPConnection(server.url.removeprefix("http://"))) as client:
        client.request("PUT", f"/api/v1/admin/problems/{path}", body, headers)
        wait_until(lambda: stored(served_database)[1] > before[1])
    wait_until(lambda: stored(served_database) == before)
    assert server.admin.get(f"/problems/{slug}").status_code == 404


def test_closing_an_upload_spares_the_data_that_another_shares(database, catalog):
    refused, accepted = Upload.begin(catalog.store), Upload.begin(catalog.store)
    data = b"x" * (CHUNK_BYTES + 1)
    for each in (refused, accepted):
        shared = each.put([data])
    for number in range(70):  # more than one transaction removes
        refused.put([b"%d" % number])
    refused.close()
    with pytest.raises(ProblemError, match="interrupted"):
        refused.put([b"late"])
    with database.write() as connection:
        accepted.keep(connection, [shared])
    accepted.close()
    assert catalog.store.read(shared) == data
    assert stored(database) == [1, 2, 0, 0]


def test_uploads_at_once_with_the_same_data_leave_the_published_one_whole(server):
    problem, slug = with_new_data(A_PLUS_B), unique("shared")

    def put(**params):
        return lambda: server.admin.put(f"/admin/problems/{slug}", json=problem, params=params).status_code

    assert at_once(*[put(dry_run=True)] * 3, put(), *[put(dry_run=True)] * 3) == [200] * 3 + [201] + [200] * 3
    assert server.admin.get(f"/admin/problems/{slug}/package").status_code == 200  # read past the cache
    assert submit(server.admin, slug, A_PLUS_B)["verdict"] == "AC"


def test_upload_of_a_node_that_died_is_swept_and_cannot_be_published(database, catalog):
    upload = Upload.begin(catalog.store)
    blob = upload.put([b"1 2"])
    sweep(database)
    assert stored(database) == [1, 1, 1, 1]
    with database.write() as connection:
        connection.execute(uploads.update().values(started_at=now() - timedelta(days=1)))
    sweep(database)
    assert stored(database) == [0, 0, 0, 0]
    with pytest.raises(ProblemError, match="too long"), database.write() as connection:
        upload.keep(connection, [blob])


def listed(database, search="", cursor="", limit=1000):
    return reading.list_problems(database, None, "zh", search, cursor, limit)


def test_listing_reads_no_version_and_no_case_data(database, publish):
    publish("sum", statement={"en": "Add.", "zh": "求和。"})
    with database.write() as connection:
        connection.execute(versions.update().values(body=""))
        connection.execute(blob_chunks.delete())
    (problem,) = listed(database).items
    assert (problem.statement, [sample.input for sample in problem.samples]) == ("求和。", ["1 2\n"])


def test_listing_shows_a_new_version_at_once_and_in_each_locale(database, publish):
    for text in ("Add.", "Sum."):
        publish("sum", statement={"en": text, "zh": f"{text}。"})
        assert listed(database).items[0].statement == f"{text}。"
        assert reading.list_problems(database, None, "en", "", "", 1).items[0].statement == text


def test_search_takes_every_word_as_plain_text(database, publish):
    publish("a", title={"en": "Straße 100%", "zh": "求和"}, tags=["Math"])
    publish("b_c", title="1000 sums")
    expected = {"STRASSE math": ["a"], "和": ["a"], "100": ["a", "b_c"], "0%": ["a"], "_": ["b_c"]}
    expected |= {"math sums": [], "\0": [], "\\": [], "/": []}
    assert {words: [each.slug for each in listed(database, words).items] for words in expected} == expected


def test_page_of_long_problems_ends_early_and_loses_none(database, publish):
    slugs = [f"long-{letter}" for letter in "abc"]
    for slug in slugs:
        publish(slug, cases=[{"input": "1" * 70_000, "answer": "2" * 70_000, "sample": True}] * 40)
    first = listed(database)
    assert 0 < len(first.items) < 3
    pages = [first]
    while pages[-1].next:
        pages.append(listed(database, cursor=pages[-1].next))
    assert [each.slug for page in pages for each in page.items] == slugs


def test_menu_has_the_busiest_problems_and_those_asked_for(database, publish):
    for slug in "abc":
        publish(slug, title=slug.upper())
    with database.write() as connection:
        connection.exec_driver_sql("UPDATE problems SET submissions = 1 WHERE slug = 'c'")
    assert reading.busiest_titles(database, IS_PUBLIC, "en", 1, also=["b", "unknown", "\0"]) == {
        "b": "B",
        "c": "C",
    }


def test_starting_server_makes_the_previews_that_an_older_release_lacked(database, catalog, publish):
    publish("older", title="Quaint")
    before = listed(database, "quaint")
    with database.write() as connection:
        connection.execute(previews.delete())
        connection.exec_driver_sql("UPDATE problems SET search_text = ''")
    catalog.prepare()
    assert listed(database, "quaint") == before
    assert len(before.items) == 1


@pytest.mark.parametrize("installation", ["sqlite"], indirect=True)
def test_loaded_versions_stay_within_their_bytes(database, publish, monkeypatch):
    budget = 4_000_000
    monkeypatch.setattr(catalogs, "VERSION_CACHE_BYTES", budget)
    cases = [{"input": "1 2", "answer": "3"}] * 500
    published = [publish(f"many-{number}", cases=cases) for number in range(8)]
    catalog = Catalog(database, 0)
    catalog.grader(published.pop())  # so that what is built on first use is not counted
    tracemalloc.start()
    try:
        for version in published:
            assert catalog.grader(version) is catalog.grader(version)
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert budget / 4 < held < budget


@pytest.mark.parametrize("installation", ["sqlite"], indirect=True)
def test_later_start_reads_only_the_packages_that_changed(database, catalog):
    assert load_built_ins(catalog) == list(built_in_packages())
    assert load_built_ins(catalog) == []
    with database.write() as connection:
        connection.exec_driver_sql("UPDATE problems SET package_stamp = 'older' WHERE slug = 'lora'")
    assert load_built_ins(catalog) == ["lora"]
    assert catalog.live("lora").version == 1


@pytest.mark.parametrize(
    ("before", "meanwhile"),
    [("", ""), ("", "(folder / 'data/sample/1.ans').write_text('7')"), ("bank.read = None", "")],
    ids=["unchanged", "changed", "failed"],
)
def test_packages_that_were_read_ahead_are_as_they_now_are(tmp_path, before, meanwhile):
    shutil.copytree(ROOT / "judge/authoring/examples/integer", tmp_path / "sum")
    script = f"""
import os, pathlib
from app.problems import bank
folder, read = pathlib.Path("sum").resolve(), bank.read
bank.built_in_packages = lambda: dict(sum=folder)
{before}
take = bank.read_ahead()
os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)  # so small a package fits in the pipe
{meanwhile}
bank.read = lambda wanted: print("read again") or read(wanted)
assert take(bank.packages()).problems == read(bank.packages()).problems
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, timeout=60)
    assert printed == (b"read again\n" if before or meanwhile else b"")

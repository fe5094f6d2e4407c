from tests.support.installation import get, refusal, unique
from tests.support.server import sum_problem


def test_problem_is_hidden_until_something_says_that_it_is_public(server, user):
    slug, copy = server.add_problem(sum_problem(visibility="hidden")), unique("copy")
    path = f"/admin/problems/{slug}"

    def is_public(slug):
        found = user.get(f"/problems/{slug}").status_code == 200
        assert found == bool(get(user, "/problems", q=slug)["items"])
        assert get(server.admin, f"/problems/{slug}")["visibility"] == ("public" if found else "hidden")
        return found

    assert not is_public(slug)
    hidden_package = server.admin.get(f"{path}/package").content
    server.admin.put(f"/admin/problems/{copy}/package", content=hidden_package).raise_for_status()
    assert not is_public(copy)

    server.admin.patch(path, json={"visibility": "public"}).raise_for_status()
    assert is_public(slug)
    public_package = server.admin.get(f"{path}/package").content
    server.admin.put(path, params={"visibility": "hidden"}, json=sum_problem()).raise_for_status()
    for change in (
        lambda: server.admin.put(f"{path}/package", content=public_package),
        lambda: server.admin.put(path, json=sum_problem(cases=4)),
        lambda: server.admin.put(path, params={"visibility": "public", "dry_run": True}, json=sum_problem()),
        lambda: server.admin.patch(path, json={"tags": ["sums"], "visibility": None}),
        lambda: server.admin.delete(path),
        lambda: server.admin.patch(path, json={"listed": True}),
    ):
        change().raise_for_status()
        assert not is_public(slug)

    server.admin.put(f"{path}/package?visibility=public", content=hidden_package).raise_for_status()
    assert is_public(slug)
    answer = server.admin.put(f"{path}/package", content=hidden_package).json()
    assert is_public(slug) and not answer["changed"]
    answer = server.admin.put(f"{path}/package?visibility=hidden", content=hidden_package).json()
    assert not is_public(slug) and answer["report"]["changes"][0].startswith("Hid the problem")


def test_unlisted_problem_is_listed_only_when_that_is_asked_for(server, user):
    slug = server.add_problem()
    path = f"/admin/problems/{slug}"
    server.admin.delete(path).raise_for_status()
    report = server.admin.put(path, json=sum_problem(4)).json()["report"]
    assert "unlisted" in report["warnings"][-1] and user.get(f"/problems/{slug}").status_code == 404
    report = server.admin.put(f"{path}?listed=true", json=sum_problem(4)).json()["report"]
    assert report["changes"] == ["Listed the problem again."] and user.get(f"/problems/{slug}").is_success


def test_many_problems_are_made_public_at_once_or_none_is(server, user):
    slugs = [server.add_problem(sum_problem(visibility=each)) for each in ("hidden", "hidden", "public")]

    def make_public(client, slugs):
        return client.patch("/admin/problems", json={"slugs": slugs, "visibility": "public"})

    assert make_public(user, slugs).status_code == 403
    assert "absent" in refusal(make_public(server.admin, [*slugs, "absent"]), 404)
    assert make_public(server.admin, slugs).json() == {"changed": 2}
    assert all(user.get(f"/problems/{slug}").is_success for slug in slugs)

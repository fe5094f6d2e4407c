from tests.support.installation import get, unique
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

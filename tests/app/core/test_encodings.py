from tests.judge.packages.building import zipped


def test_roster_names_its_encoding(server):
    saved = "username,name\nencoding.a,müller\n".encode("cp1252")
    answer = server.admin.post("/admin/users/roster", content=saved).json()
    assert (answer["encoding"], answer["created"][0]["name"]) == ("Windows-1252", "müller")


def test_roster_that_reads_in_two_ways_needs_its_encoding_stated(server):
    saved = "username,name\nencoding.b,郑伟\n".encode("gbk")
    refused = server.admin.post("/admin/users/roster", content=saved)
    assert refused.status_code == 422
    assert "“郑伟” in GBK" in refused.json()["detail"]
    answer = server.admin.post("/admin/users/roster?encoding=gbk", content=saved).json()
    assert (answer["encoding"], answer["created"][0]["name"]) == ("GBK", "郑伟")


def test_package_is_read_in_the_stated_encoding(server):
    upload = zipped({"1.in": "1\n", "1.out": "女\n".encode("gbk"), "reference.py": "print('\\u5973')"})
    path = "/admin/problems/stated-encoding/package?dry_run=true"
    assert server.admin.put(path, content=upload).status_code == 422
    report = server.admin.put(f"{path}&encoding=gbk", content=upload).json()["report"]
    assert report["verified"]
    assert "1.out: converted from GBK to UTF-8" in report["notes"]


def test_only_text_encodings_may_be_stated(server):
    for answer in (
        server.admin.post("/admin/users/roster?encoding=punycode", content=b"username\nada\n"),
        server.admin.put("/admin/problems/punycode/package?encoding=punycode", content=zipped({"1.in": "1"})),
    ):
        assert answer.status_code == 422
        assert "'punycode' is not a text encoding" in answer.json()["detail"]

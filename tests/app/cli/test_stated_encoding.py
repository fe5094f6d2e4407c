from tests.judge.packages.building import as_folder, zipped


def test_judge_takes_a_stated_encoding(emberjudge, tmp_path):
    package = zipped({"1.in": "1\n", "1.out": "女\n".encode("utf-8-sig")})
    as_folder({"one.zip": package, "a.py": "print('女')".encode("gbk")}, tmp_path)
    assert emberjudge("judge", "one.zip", "a.py", "--encoding", "gbk").returncode == 0

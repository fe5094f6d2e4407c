from tests.judge.packages.building import as_folder, zipped


def test_judge_says_how_it_read_a_file_and_takes_a_stated_encoding(emberjudge, tmp_path):
    package = zipped({"1.in": "1\n", "1.out": "女\n".encode("utf-8-sig")})
    as_folder({"one.zip": package, "a.py": "print('女')".encode("gbk")}, tmp_path)
    guessed = emberjudge("judge", "one.zip", "a.py")
    assert "a.py: read as UTF-8, giving “print('Ů')”" in guessed.stderr
    assert (guessed.returncode, emberjudge("judge", "one.zip", "a.py", "--encoding", "gbk").returncode) == (
        1,
        0,
    )

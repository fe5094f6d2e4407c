"""An operator's own Python, through the server."""

import json
import venv

from tests.support.server import Server


def test_a_request_with_no_language_gets_the_python_that_has_its_imports(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    site = next(tmp_path.glob("env/lib/*/site-packages"))
    (site / "ours.py").write_text("answer = 42")
    (site / "ours-1.0.dist-info").mkdir()
    with Server(tmp_path / "data", 1, pythons=json.dumps({"lab": f"{tmp_path}/env/bin/python"})) as server:
        user = server.register()

        def printed(source):
            return user.post("/runs", json={"source": source}).json()["stdout"]

        assert printed("import ours\nprint(ours.answer)") == "42\n"
        item = {"source": "x = 42", "tests": "import ours\nassert x == ours.answer"}
        items = [item, item | {"sealed": True}, item | {"language": "python", "source": "x = 0"}]
        results = user.post("/executions", json={"items": items}).json()["items"]
        assert [each["verdict"] for each in results] == ["AC", "AC", "WA"]
        listed = {each["name"]: each["libraries"] for each in user.get("/languages").json()["items"]}
        assert listed["lab"] == ["ours"]
        (site / "later.py").write_text("answer = 7")
        assert printed("import later\nprint(later.answer)") == "7\n"

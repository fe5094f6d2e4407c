"""The reward function that docs/backend.md gives, called as TRL calls it."""

import re

import pytest

from tests.app.compat.conftest import token_of
from tests.support.server import ROOT

RIGHT, WRONG = "def f(x):\n    return 2 * x\n", "def f(x):\n    return x\n"
REPLIES = {
    RIGHT: 1.0,
    f"First:\n```python\n{WRONG}```\nNo:\n```py\n{RIGHT}```\nIt prints:\n```text\n4\n```\nDone.": 1.0,
    f"```python\n{WRONG}```": 0.0,
    "I cannot say.": 0.0,
    "": 0.0,
    "\0": 0.0,
    "好" * 100_000: 0.0,
    "import os; os._exit(0)": 0.0,
}


@pytest.mark.parametrize("server", ["sqlite"], indirect=True)
def test_replies_are_rewarded_and_faulty_tests_are_never_the_models_failure(server, monkeypatch):
    monkeypatch.setenv("API", f"{server.url}/api/v1")
    monkeypatch.setenv("TOKEN", token_of(server.service_account()))
    pasted = {}
    exec(re.search(r"(?s)````python\n(.*?)````", (ROOT / "docs/backend.md").read_text())[1], pasted)

    def reward(completions, tests):
        columns = {"prompts": [""] * len(completions), "tests": [tests] * len(completions)}
        return pasted["reward"](completions=completions, trainer_state=None, **columns)

    conversations = [[{"role": "assistant", "content": reply}] for reply in REPLIES]
    assert reward([*REPLIES, *conversations], "assert f(2) == 4") == [*REPLIES.values()] * 2
    with pytest.raises(RuntimeError, match="do not compile"):
        reward([RIGHT], "assert (")

import pytest

from judge.executions.model import Item
from judge.executions.running import execute_some


@pytest.fixture
def run(scheduler):
    return lambda source, **fields: scheduler.run(execute_some([Item(source=source, **fields)]))[0]

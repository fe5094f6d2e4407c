"""Runs a stored submission, on whichever worker the queue gave its ticket to."""

from concurrent.futures import CancelledError

from app.compat.judge0.results import result_of
from app.compat.judge0.store import Store
from app.queue.worker import Worker
from app.runs.tasks import ExecutionTask

_SHOWN_AS_STARTED_S = 0.5  # most submissions end sooner, and are spared that commit


def run_stored(store: Store, worker: Worker, id: int) -> None:
    """Returns once the submission has a result. It may be run twice, and then the first one counts."""
    if not (found := store.load(id)):
        return
    user, token, given = found
    item = given.item().with_its_python(worker.offers, worker.importable)
    future = worker.start(
        ExecutionTask(owner=user.id, language=item.language, items=[item], build=given.build)
    )
    try:
        try:
            executed = future.result(_SHOWN_AS_STARTED_S)
        except TimeoutError:
            store.mark_started(token)
            executed = future.result()
    except CancelledError:  # by an admin; the user's next submission must not begin meanwhile
        store.abandon([user.id])
    else:
        store.finish(user, token, result_of(given, executed.results[0]))
    finally:
        future.cancel()

"""Judge0's ids for the languages that we have. Each of its versions of a language maps to our one."""

from app.queue.queue import Language, Queue
from judge.model.messages import Message, msg

# The official client picks ids by this. Only the "extra" flavour has one for its default language.
VERSION = "1.14.0-extra"

_IDS = {
    "python": (71, 92, 100, 109, 113, 10, 25, 33),
    "pypy": (28,),
    "c": (48, 49, 50, 75, 103, 104, 110, 1),
    "cpp": (52, 53, 54, 76, 105, 2),
    "java": (62, 91, 4),
    "javascript": (63, 93, 97, 102),
    "go": (60, 95, 106, 107),
    "rust": (73, 108),
}
CPP_OF_GCC14 = 105
LANGUAGE_OF = {id: name for name, ids in _IDS.items() for id in ids}


def no_language(id: int) -> Message:
    return msg("judge0_no_language", "{id} is not supported; /languages lists those that are", id=id)


def offered(queue: Queue) -> dict[int, Language]:
    """The languages that this judge has, by each of their ids.

    It does not wait for the self-tests of a server that has just started, since clients give up after 5 s.
    """
    ours = {each.name: each for each in queue.languages()}
    return {id: ours[name] for id, name in LANGUAGE_OF.items() if name in ours}

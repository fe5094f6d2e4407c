"""Starts a JVM in this process through JNI. Zygotes preload it, from a copy beside a link to `libjvm`."""

import _thread
import ctypes
import os
import sys
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int, c_void_p

_JNI_VERSION = 0x000A0000
# Indexes in JNI's two tables of functions.
_FIND_CLASS, _GET_STATIC_METHOD, _CALL_STATIC_INT, _NEW_STRING, _HAS_EXCEPTION = 6, 113, 131, 163, 228
_DESTROY_VM = 3

_FOLDER = os.path.dirname(__file__)
_library = ctypes.CDLL(os.path.realpath(f"{_FOLDER}/libjvm"), ctypes.RTLD_GLOBAL)


class _Option(ctypes.Structure):
    _fields_ = (("text", c_char_p), ("extra", c_void_p))


class _Arguments(ctypes.Structure):
    _fields_ = (("version", c_int), ("count", c_int), ("options", POINTER(_Option)), ("lenient", c_int))


def start(class_name: str, options: list[str], stack_bytes: int, archive: str | None) -> None:
    """Calls the class's `run` with our argv, and ends the process with its status.

    The JVM gets a new thread, as it could not learn the bounds of the first one's stack without /proc.
    `archive` names a file of class data beside this one, which an old JDK does not make.
    """
    if archive and os.path.exists(f"{_FOLDER}/{archive}"):
        options = [*options, f"-XX:SharedArchiveFile={_FOLDER}/{archive}"]
    options = [*options, f"-Djava.io.tmpdir={os.getcwd()}", f"-Duser.home={os.getcwd()}"]

    def run_and_exit() -> None:
        status = 1
        try:
            status = _run(class_name, [f"-Djava.class.path={_FOLDER}", *options])
        except BaseException as error:
            print(error, file=sys.stderr, flush=True)
        finally:
            os._exit(status)

    _thread.stack_size(stack_bytes)
    _thread.start_new_thread(run_and_exit, ())
    forever = _thread.allocate_lock()
    while True:
        forever.acquire()


def _run(class_name: str, options: list[str]) -> int:
    listed = (_Option * len(options))(*(_Option(os.fsencode(option)) for option in options))
    machine, env = c_void_p(), c_void_p()
    if _library.JNI_CreateJavaVM(
        byref(machine), byref(env), byref(_Arguments(_JNI_VERSION, len(options), listed, True))
    ):
        raise OSError("The JVM could not start.")
    owner = c_void_p(_call(env, _FIND_CLASS, c_char_p(class_name.encode())))
    if not owner:
        raise OSError(f"The JVM could not load {class_name}.")
    signature = c_char_p(b"(Ljava/lang/String;)I")
    method = c_void_p(_call(env, _GET_STATIC_METHOD, owner, c_char_p(b"run"), signature))
    argv = "\0".join(sys.argv).encode("utf-16")[2:]
    text = c_void_p(_call(env, _NEW_STRING, c_char_p(argv), c_int(len(argv) // 2)))
    status = _call(env, _CALL_STATIC_INT, owner, method, ctypes.pointer(text)) & 0xFF
    has_failed = _call(env, _HAS_EXCEPTION) & 0xFF
    _call(machine, _DESTROY_VM)  # it waits for the program's other threads
    return 1 if has_failed else status


def _call(interface: c_void_p, index: int, *args: object) -> int:
    address = ctypes.cast(interface, POINTER(POINTER(c_void_p)))[0][index]
    result: int = CFUNCTYPE(ctypes.c_size_t)(address)(interface, *args)
    return result

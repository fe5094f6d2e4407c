"""Starts a JVM in this process through JNI."""

import _thread
import codecs
import ctypes
import os
import sys
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int, c_void_p

_JNI_VERSION = 0x000A0000
# Indexes in JNI's two tables of functions.
_FIND_CLASS, _GET_STATIC_METHOD, _CALL_STATIC_INT, _NEW_STRING, _HAS_EXCEPTION = 6, 113, 131, 163, 228
_DESTROY_VM = 3
_LARGEST_STACK_BYTES = 1 << 30


class _Option(ctypes.Structure):
    _fields_ = (("text", c_char_p), ("extra", c_void_p))


class _Arguments(ctypes.Structure):
    _fields_ = (("version", c_int), ("count", c_int), ("options", POINTER(_Option)), ("lenient", c_int))


def load(path: str) -> ctypes.CDLL:
    codecs.lookup("utf-16")  # a child cannot read the standard library
    return ctypes.CDLL(os.path.realpath(path), ctypes.RTLD_GLOBAL)


def start(library: ctypes.CDLL, words: list[str], stack_bytes: int) -> None:
    """Takes the JVM's options, a class and its arguments. Ends the process with the status of its `run`.

    The JVM gets a new thread, as it could not learn the bounds of the first one's stack without /proc.
    """
    count = next(index for index, word in enumerate(words) if not word.startswith("-"))

    def run_and_exit() -> None:
        status = 1
        try:
            status = _run(library, words[:count], words[count], words[count + 1 :])
        except BaseException as error:
            print(error, file=sys.stderr, flush=True)
        finally:
            os._exit(status)

    _thread.stack_size(min(stack_bytes, _LARGEST_STACK_BYTES))
    _thread.start_new_thread(run_and_exit, ())
    forever = _thread.allocate_lock()
    while True:
        forever.acquire()


def _run(library: ctypes.CDLL, options: list[str], class_name: str, args: list[str]) -> int:
    listed = (_Option * len(options))(*(_Option(os.fsencode(option)) for option in options))
    machine, env = c_void_p(), c_void_p()
    if library.JNI_CreateJavaVM(
        byref(machine), byref(env), byref(_Arguments(_JNI_VERSION, len(options), listed, True))
    ):
        raise OSError("The JVM could not start.")
    owner = c_void_p(_call(env, _FIND_CLASS, c_char_p(class_name.encode())))
    if not owner:
        raise OSError(f"The JVM could not load {class_name}.")
    signature = c_char_p(b"(Ljava/lang/String;)I")
    method = c_void_p(_call(env, _GET_STATIC_METHOD, owner, c_char_p(b"run"), signature))
    argv = "\0".join(args).encode("utf-16")[2:]
    text = c_void_p(_call(env, _NEW_STRING, c_char_p(argv), c_int(len(argv) // 2)))
    status = _call(env, _CALL_STATIC_INT, owner, method, ctypes.pointer(text)) & 0xFF
    has_failed = _call(env, _HAS_EXCEPTION) & 0xFF
    _call(machine, _DESTROY_VM)  # it waits for the program's other threads
    return 1 if has_failed else status


def _call(interface: c_void_p, index: int, *args: object) -> int:
    address = ctypes.cast(interface, POINTER(POINTER(c_void_p)))[0][index]
    result: int = CFUNCTYPE(ctypes.c_size_t)(address)(interface, *args)
    return result

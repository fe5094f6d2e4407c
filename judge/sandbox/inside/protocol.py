"""What the server and the inside agree on."""

Invocation = tuple[str, str, list[str]]  # the working folder, the path of the program's entry, and argv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Launch(TypedDict):
        """What only the zygote of executed programs needs."""

        builds: bool  # whether its children are a toolchain's, and may start processes
        jvm: str | None  # the library that its children run, if they execute nothing
        secret: int  # that the filter asks of `execve`
        calls: dict[str, int]  # the numbers of system calls on this processor
        notice_filter: bytes
        unnoticed_filter: bytes  # in its place, where we cannot listen

    class Shell(TypedDict):
        """The shell of the working folder, whose descriptor the zygote sends to the server."""

        path: str
        rights: int  # Landlock's
        bytes: int  # of one file, and with namespaces of all
        files: int

    class Settings(TypedDict):
        """Marshalled on the zygote's standard input. A program can read this, unless it is executed."""

        server: int  # its process id
        descriptors: list[int]  # to be moved to REQUESTS_FD, ENDINGS_FD, RULESET_FD and REPORT_FD
        zygote_filter: bytes
        child_filter: bytes
        namespaces: bool
        nobody: bool
        huge_pages: bool  # whether children may be given any
        shortcuts: bool  # whether it packs its memory onto them, lends it to a child, or warms its JVM
        roots: list[str]
        hidden: list[str]
        libraries: list[str]
        import_path: list[str]
        preload: list[str]  # modules, or the options and the class with which to warm a JVM
        has_branches: bool
        scopes: int  # Landlock's, as far as the kernel knows them
        usual_invocation: Invocation
        shell: Shell
        max_int_digits: int
        launch: Launch | None


# Code, its invocation (None for the usual one), the backstops for CPU seconds and bytes of address space,
# the bytes of a new thread's stack, whether it has a stdout of its own, and whether its stderr goes to its
# stdout. It is sent after its length, with stdin, its in-memory files, and that stdout.
Request = tuple[bytes, "Invocation | None", int, int, int, bool, bool]
# In place of code: compile stdin under the name argv[0], and write the marshalled code to stdout.
COMPILE = b""  # the child knows it by being empty
# As the compiler's argument: stdin is a marshalled list of sources. Each one's code is written after its
# length, and is empty if it does not compile.
SEVERAL = "several"
# In place of code: call a function. Stdin holds a length and then, marshalled, the source's code, the name,
# the positions of arrays, the library that makes them, and the arguments as a list or as JSON.
CALL = b"N"  # None, marshalled
CALL_LENGTH_DIGITS = 10
VALUE_MARK = b"\0emberjudge\0"  # comes before a line with the value's JSON, or with one of these:
NO_FUNCTION, WRONG_SIGNATURE, NOT_DATA = b"!function", b"!signature", b"!data"
# Code may also be a marshalled tuple, of the arguments of `tester.test`.
TESTS_FILE = "tests.py"
OUT_OF_MEMORY = b"MemoryError 0"  # the report on an executed program that was refused memory
SHORTCUT = b"shortcut\n"  # what a zygote prints before it takes one, so that a failure can be put down to it
# A request for a branch has the length 0. A module's name follows, with its socket and its pipe of endings.
BRANCH_REQUEST_BYTES = 4096
UNFORKABLE = 2  # the status of a branch whose import did what a fork would lose
MODULES = b"\0modules "  # on stdout, before a line that names what a zygote or a branch has loaded

MARSHAL_VERSION = 2  # later ones intern strings, which costs a child several page faults
LENGTH_BYTES = 4
# The child's id and wait status, then `struct rusage` as far as the peak resident size.
ENDING_FORMAT = "ii5l"
RECEIVE_NOTICE, ANSWER_NOTICE = 0xC0502100, 0xC0182101  # the requests of `ioctl` on a seccomp listener
PID_PLACEHOLDER = 0x5A5A5A5A

REQUESTS_FD, ENDINGS_FD, RULESET_FD = 3, 4, 5
REPORT_FD = 128  # above those that a program can open, and those at which a request's files arrive
FIRST_FILE_FD = REPORT_FD + 1
LASTING_FOLDER = "{lasting folder}"  # in a JVM's option, for a path to the working folder of every run
WORK = "work"  # the working folder's name in its shell
NOBODY = 65534
USUAL_STACK_BYTES = 256 << 20  # the zygote sets this for threads, which spares most children the call


def modules_listed(printed: bytes) -> frozenset[str]:
    return frozenset(printed.partition(MODULES)[2].partition(b"\n")[0].decode(errors="replace").split())

"""What the server and the inside agree on."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Settings(TypedDict):
        """Marshalled on the zygote's standard input. Every child can read this, so it holds no secret."""

        server: int  # its process id
        descriptors: list[int]  # to be moved to JOBS_FD, ENDINGS_FD and RULESET_FD
        zygote_filter: bytes
        child_filter: bytes
        namespaces: bool
        nobody: bool
        roots: list[str]
        hidden: list[str]
        libraries: list[str]
        import_path: list[str]
        preload: list[str]


# Code, working folder, argv, and the backstops for CPU seconds and for bytes of address space.
# It is sent after its length, with these descriptors: stdin, stdout, stderr, the report, then the files.
Job = tuple[bytes, str, list[str], int, int]
COMPILE = b""  # in place of code: compile argv[0], and write the marshalled code to stdout

MARSHAL_VERSION = 4
LENGTH_BYTES = 4
# The child's id and wait status, then `struct rusage` as far as the peak resident size.
ENDING_FORMAT = "ii5l"
PID_PLACEHOLDER = 0x5A5A5A5A

JOBS_FD, ENDINGS_FD, RULESET_FD = 3, 4, 5
REPORT_FD = 128  # far above the descriptors that a program can open itself
FIRST_FILE_FD = REPORT_FD + 1
WRITABLE_BYTES = 1 << 20

"""What the server and the inside agree on."""

Place = tuple[str, list[str]]  # a working folder, and argv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Settings(TypedDict):
        """Marshalled on the zygote's standard input. Every child can read this, so it holds no secret."""

        server: int  # its process id
        descriptors: list[int]  # to be moved to JOBS_FD, ENDINGS_FD, RULESET_FD and REPORT_FD
        zygote_filter: bytes
        child_filter: bytes
        namespaces: bool
        nobody: bool
        huge_pages: bool  # whether children may be given any
        roots: list[str]
        hidden: list[str]
        libraries: list[str]
        import_path: list[str]
        preload: list[str]
        usual_place: Place
        feedback_folder: str | None  # to be opened at FEEDBACK_FD


# Code, its place (None for the usual one), the backstops for CPU seconds and bytes of address space, and the
# bytes of a new thread's stack. It is sent after its length, with stdin and its folder's files.
Job = tuple[bytes, "Place | None", int, int, int]
# In place of code: compile stdin under the name argv[0], and write the marshalled code to stdout.
COMPILE = b""

MARSHAL_VERSION = 2  # later ones intern strings, which costs a child several page faults
LENGTH_BYTES = 4
# The child's id and wait status, then `struct rusage` as far as the peak resident size.
ENDING_FORMAT = "ii5l"
PID_PLACEHOLDER = 0x5A5A5A5A

JOBS_FD, ENDINGS_FD, RULESET_FD = 3, 4, 5
REPORT_FD = 128  # above those that a program can open, and those at which a job's files arrive
FIRST_FILE_FD = REPORT_FD + 1
FEEDBACK_FD = 400  # above the most files that one message can carry
WRITABLE_BYTES = 1 << 20  # of each file
NOBODY = 65534
USUAL_STACK_BYTES = 256 << 20  # the zygote sets this for threads, which spares most children the call

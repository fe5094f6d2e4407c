"""How large a package may be. docs/reference/packages.md repeats the main figures."""

KIB = 1 << 10
MIB = 1 << 20
GIB = 1 << 30

MAX_UNPACKED_BYTES = GIB
MAX_LINKED_BYTES = 4 * GIB  # with each link counted as a copy of its target
MAX_ENTRIES = 40_000
MAX_ZIP_INDEX_BYTES = 8 * MIB
MAX_PATH_BYTES = 1024
MAX_NAME_BYTES = 255  # of one file or folder, as on Linux
MAX_PATH_DEPTH = 20
MAX_LINK_HOPS = 16

MAX_PROBLEMS = 5000  # in a collection
MAX_CASES = 10_000
MAX_CASE_BYTES = 256 * MIB
MAX_GROUPS = 200
MAX_ARGUMENT_CHARS = 1000

MAX_YAML_BYTES = 2 * MIB
MAX_YAML_TOTAL_BYTES = 4 * MIB
MAX_YAML_DEPTH = 20
MAX_JSON_VALUES = 250_000  # in one document or line

MAX_TEXT_BYTES = 256 * KIB  # a statement, editorial or explanation in one language
MAX_TEXT_TOTAL_BYTES = 32 * MIB  # all texts and programs, which are held in memory
MAX_TITLE_CHARS = 200
MAX_TURNS = 2000  # in all sample conversations together, since a page draws a box for each
MAX_LOCALES = 20
MAX_IMAGES = 100
MAX_IMAGE_BYTES = 10 * MIB

MAX_QUESTIONS = 200
MAX_CHOICES = 26
MAX_BLANK_CHARS = 200
MAX_TOPIC_CHARS = 100
MAX_QUIZ_BYTES = 200 * KIB  # of its texts in one language, so that its file fits the editor
MAX_SHEET_BYTES = 4 * MIB

MAX_LANGUAGES = 50
MAX_SOLUTIONS = 200
MAX_VALIDATORS = 20
MAX_MISTAKES = 100
MAX_STEPS = 20
MAX_VARIANTS = 20
MAX_POOL_BYTES = 16 * MIB
MAX_POOL_EXAMPLES = 10_000

DEFAULT_TIME_LIMIT_MS = 3000
DEFAULT_MEMORY_LIMIT_MB = 256
ICPC_MEMORY_LIMIT_MB = 2048
DEFAULT_OUTPUT_LIMIT_MB = 16


def in_units(size: int) -> str:
    for unit, name in ((GIB, "GB"), (MIB, "MB"), (KIB, "KB")):
        if size >= unit:
            return f"{size / unit:.4g} {name}"
    return f"{size} bytes"

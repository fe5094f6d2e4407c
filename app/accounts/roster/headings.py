"""The headings under which schools keep their class lists."""

import re
import unicodedata

from judge.packages.sheets import Row

_ROWS_ABOVE_HEADING = 20

# In order of preference, without spaces or punctuation.
_HEADINGS = {
    "username": """
        username user login loginid loginname 用户名 账号 帐号 登录名 登录账号 登录帐号 帳號 studentid
        studentnumber studentno studentidnumber studentcode pupilid pupilnumber 学号 学生学号 学生编号
        学员编号 學號 sisloginid sisuserid userid idnumber admissionnumber admissionno matriculationnumber
        registrationnumber rollnumber rollno candidatenumber 学工号 学籍号 学籍号码 考号 考生号 准考证号
        id email emailaddress 邮箱 电子邮箱
    """,
    "name": """
        name fullname realname studentname studentsname studentfullname pupilname pupilsname 姓名 学生姓名
        真实姓名 学员姓名 考生姓名 中文姓名 學生姓名 名字 student pupil 学生
    """,
    "first_name": "firstname givenname forename legalforename studentfirstname 名",
    "last_name": "lastname familyname surname legalsurname studentlastname 姓",
    "class_name": """
        class classname 班级 班级名称 所在班级 所属班级 学生班级 专业班级 行政班 行政班级 班别 班 班級
        教学班 班号 homeroom form tutorgroup reggroup registrationgroup section group groups
    """,
    "year": "年级 年級 所在年级 所属年级 yeargroup gradelevel",
    "password": """
        password initialpassword loginpassword temporarypassword defaultpassword pwd 密码 初始密码
        登录密码 登陆密码 默认密码 初始登录密码 密碼
    """,
}
_MEANINGS = {
    heading: (field, rank) for field, names in _HEADINGS.items() for rank, heading in enumerate(names.split())
}


def meaning_of(cell: str) -> tuple[str, int] | None:
    """The field that a heading names, and its rank among that field's headings: the lowest is the best.

    A heading may have a remark in brackets, be given in both Chinese and English, or offer two words.
    """
    heading = unicodedata.normalize("NFKC", cell).casefold()
    if exact := _MEANINGS.get(re.sub(r"[\W_]", "", heading)):
        return exact
    bare = re.sub(r"[\W_]", "", re.sub(r"[(\[【].*", "", heading, flags=re.S))
    choices = [re.sub(r"[\W_]", "", part) for part in heading.split("/")]
    for part in re.sub("[a-z]", "", bare), re.sub("[^a-z0-9]", "", bare), *choices:
        if found := _MEANINGS.get(part):
            return found[0], found[1] + len(_MEANINGS)
    return None


def find_columns(cells: list[str]) -> dict[str, int]:
    """The position of the best heading for each field that this row names."""
    named = sorted(
        (meaning, position) for position, cell in enumerate(cells) if (meaning := meaning_of(cell))
    )
    columns: dict[str, int] = {}
    for (field, _), position in named:
        columns.setdefault(field, position)
    if "last_name" in columns and "first_name" not in columns and "name" in columns:
        columns["first_name"] = columns.pop("name")  # "Surname" beside "Name"
    if "name" in columns:
        columns = {field: at for field, at in columns.items() if field not in ("first_name", "last_name")}
    return columns


def has_heading(rows: list[Row]) -> bool:
    return _first_heading(rows) is not None


def _first_heading(rows: list[Row]) -> int | None:
    """The position of the row near the top that names a username column and the most others."""
    found = [find_columns(row.cells) for row in rows[:_ROWS_ABOVE_HEADING]]
    headings = [position for position, columns in enumerate(found) if "username" in columns]
    return next((position for position in headings if len(found[position]) > 1), min(headings, default=None))


def start_of_table(rows: list[Row]) -> tuple[int, bool]:
    """The position of a sheet's first full row, and whether that is one of headings."""
    if (known := _first_heading(rows)) is not None:
        return known, True
    widths = [sum(map(bool, row.cells)) for row in rows[:_ROWS_ABOVE_HEADING]]
    start = widths.index(max(widths))
    return start, not has_digit(rows[start].text)


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))

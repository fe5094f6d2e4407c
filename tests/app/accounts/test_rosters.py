import io
import random
import secrets
import zipfile
from datetime import date

import openpyxl
import pytest

from app.accounts.roster import Layout, read_roster
from judge.model.messages import MessageError
from tests.app.accounts.test_accounts import log_in
from tests.support.classes import Class
from tests.support.installation import refusal, unique
from tests.support.server import A_PLUS_B, PASSWORD, submit

ROSTER = "username,name\n0071,张三\nli.si,李四\n"


def workbook(formats=None, merged=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell, format in (formats or {}).items():
            sheet[cell].number_format = format
        for span in merged:
            sheet.merge_cells(span)
    book.save(file)
    return file.getvalue()


def bomb():
    file = io.BytesIO(workbook(a=[["学号"], [1]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * (17 << 20))
    return file.getvalue()


def send(server, text, **params):
    return (
        server.admin.post("/admin/users/roster", content=text.encode(), params=params)
        .raise_for_status()
        .json()
    )


def user_named(server, username):
    return server.admin.patch(f"/admin/users/{username}", json={}).json()


def test_roster_creates_new_users_and_leaves_the_others(server):
    old, new, given, never = map(unique, ("old", "new", "given", "never"))
    server.register(old)

    def send(text):
        return server.admin.post("/admin/users/roster", content=text.encode("gbk"))

    report = send(f"学号,姓名,密码\r\n{old},甲,\r\n{new},乙,\r\n{given},丙,from the list\r\n").json()
    assert report["existing"] == [old]
    made, kept = report["created"]
    assert (made["name"], kept["password"]) == ("乙", None)
    logins = ((old, PASSWORD), (new, made["password"]), (given, "from the list"))
    assert {log_in(server, *each).status_code for each in logins} == {201}
    assert "Line 3" in refusal(send(f"username\n{never}\nbad name\n"), 422)
    assert server.admin.patch(f"/admin/users/{never}", json={}).status_code == 404


@pytest.mark.parametrize(
    "saved",
    [
        ROSTER.encode("utf-8-sig"),
        ROSTER.replace("\n", "\r\n").encode("gbk"),
        ROSTER.replace("\n", "\r").encode(),
        ROSTER.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + ROSTER.replace(",", ";")).encode(),
        "Class 3,,\n,,\nNo., User Name ,Full name\n1, 0071 ,张三\n,,\n2,li.si,李四".encode(),
        '学号,姓名\n"=""0071""",张三\n学号,姓名\nli.si,李四\n'.encode(),
    ],
    ids=[
        "BOM",
        "GBK",
        "CR",
        "UTF-16 tabs",
        "semicolons",
        "title and gaps",
        "text cells and a second heading",
    ],
)
def test_roster_reads_the_same_however_it_was_saved(saved):
    assert [(user.username, user.name) for user in read_roster(saved).pupils] == [
        ("0071", "张三"),
        ("li.si", "李四"),
    ]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"ada,Ada\n", "heading row"),
        (b"username\n", "no users"),
        (b"username\nada\nADA\n", "Line 3: the username ADA is given twice. See also: Line 2"),
        (b"username\n2.02301E+11\n", "Line 2: the spreadsheet has rounded"),
        (b"username,password\nada,123456\n", "Line 2: password"),
        (b"username,name\n,Ada\n", "Line 2: username"),
        (b'username,name\nada,"Ada\nbob,Bob\n', "quot"),
        (b"PK\3\4\0\0", "save it as CSV"),
        (b"username,name\nada,Lovelace, Ada\n", "Line 2: it has more cells"),
        ("学号,姓名,学号,姓名\n1,甲,2,乙\n".encode(), "two columns headed 学号"),
        (workbook(a=[["学号"], [110101201001011234]]), "Sheet a, row 2: the spreadsheet has rounded"),
        (b"id,class\n1,01-Jul\n", "Line 2: the spreadsheet has turned the class into the date"),
        (b"id,name,class\n1,Ada,7A\n1,Bob,7B\n", "Line 3: 1 is in another class too"),
        (bomb(), "unpacks to more than 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_roster_names_the_cause(saved, cause):
    with pytest.raises(MessageError, match=cause):
        read_roster(saved)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("序号,学生学号,学生姓名,班级,登录密码\n1,2027002.0,张　三,7B,open sesame", "张三"),
        ("*学号(必填),姓 名 Name,行政班,初始密码\n'2027002,张三,7B,open sesame", "张三"),
        ("Student Name,Student No.,Homeroom,Password\nAda Byron,2027002,7B,open sesame", "Ada Byron"),
        ("Surname,First name,Email,ID number,Form,pwd\nByron,Ada,a@b.c,2027002,7B,open sesame", "Ada Byron"),
        ("姓,名,考号,班别,密码\n张,三,2027002,7B,open sesame", "张三"),
    ],
)
def test_schools_headings_are_understood(text, name):
    [pupil] = read_roster(text.encode()).pupils
    assert (pupil.username, pupil.name, pupil.class_name, pupil.password) == (
        "2027002",
        name,
        "7B",
        "open sesame",
    )


def test_workbook_is_read_as_its_sheets_show():
    first = [["一班名单"], ["学号", "姓名", "班级"], [71, "张三", 1], [2027002.0, "李四", 1], ["合计", 2]]
    roster = read_roster(
        workbook({"A3": "0000"}, 一班=first, 二班=[["姓名", "学号"], ["王五", "s3"]], 说明=[["勿改"]])
    )
    read = [(pupil.username, pupil.name, pupil.class_name) for pupil in roster.pupils]
    assert read == [("0071", "张三", "1"), ("2027002", "李四", "1"), ("s3", "王五", "二班")]
    assert ([row.line for row, _ in roster.left_out], roster.ignored_sheets) == ([1, 5], ["说明"])


HEADING = ["学号", "姓名", "班级"]
PUPILS = [[1, "甲"], [2, "乙"], [3, "丙"]]


def in_class(name):
    return [[*pupil, name] for pupil in PUPILS]


@pytest.mark.parametrize(
    ("saved", "class_name"),
    [
        (workbook(merged=["C2:C4"], a=[HEADING, *in_class("一班")]), "一班"),
        ("学号,姓名,班级\n1,甲,一班\n2,乙,\n3,丙,\n".encode(), "一班"),
        (workbook({"A65536": "0000"}, a=[HEADING, *in_class("一班")]), "一班"),
        (workbook(a=[HEADING, *in_class("一班"), ["任课老师", "王老师"], ["学院盖章", "教务处"]]), "一班"),
        (workbook(a=[["学号/工号", "姓名", "所属班级"], *in_class("一班")]), "一班"),
        (workbook(a=[[*HEADING, "年级"], *([*row, "七年级"] for row in in_class("1班"))]), "七年级1班"),
        (workbook(a=[[*HEADING, "年级"], *([*row, 7] for row in in_class(1))]), "7-1"),
        (workbook(a=[[*HEADING, "年级"], *([*row, "七年级"] for row in in_class("七(1)班"))]), "七(1)班"),
        (workbook({"C2": 'm"月"d"日"'}, a=[HEADING, *in_class(date(2027, 7, 1))]), "7-1"),
        (workbook(一班=[HEADING[:2], *PUPILS], 二班=[HEADING[:2]]), "一班"),
        (workbook(Sheet1=[HEADING[:2], *PUPILS], Sheet2=[HEADING[:2]]), ""),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_class_lists_are_read_as_schools_save_them(saved, class_name):
    read = [[int(each.username), each.name, each.class_name] for each in read_roster(saved).pupils]
    assert read == in_class(class_name)


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("Nr;Wer\n1;甲\n2;乙\n", Layout(columns={"Nr": "username", "Wer": "name"})),
        ("甲,1\n乙,2\n", Layout(columns={"#2": "username", "#1": "name"})),
        ("学号,座位,姓名,班级\n8,1,甲,x\n9,2,乙,x\n", Layout(columns={"座位": "username", "班级": "ignore"})),
        ("学号,姓名\n1,甲\n1,丙\n2,乙\n", Layout(skip={"3"})),
    ],
)
def test_the_teacher_overrules_any_guess(text, layout):
    read = [
        [int(each.username), each.name, each.class_name] for each in read_roster(text.encode(), layout).pupils
    ]
    assert read == in_class("")[:2]


def test_a_second_roster_adds_a_class_and_gives_no_account_to_another_person(installation):
    server = installation.serve(slots=1)
    first, second = Class.make(server, "7A"), Class.make(server, "7B")
    first.send_roster("学号,姓名\n1,张三\n2,张伟\n2027003,王五\n")
    homework = first.add_exam([first.add_problem()])
    numbered = "学号,姓名,班级\n1,张山,计科1班\n2,,计科1班\n2027003,王 五,计科1班\n"
    report = second.send_roster(numbered)
    assert (report["conflicts"], report["updated"], report["ignored_classes"]) == (
        ["1", "2"],
        ["2027003"],
        ["计科1班"],
    )
    assert first.send_roster("学号,姓名\n1,张伟\n2,张三\n")["conflicts"] == [
        "1",
        "2",
    ]  # sorted, but not the numbers
    assert {username: (row["name"], row[homework]) for username, row in first.sheet().items()} == {
        "1": ("张三", "0"),
        "2": ("张伟", "0"),
        "2027003": ("王五", "0"),
    }

    report = second.send_roster(numbered, prefix=True, column="班级=ignore", skip=4)
    assert ([each["username"] for each in report["created"]], report["removed"]) == (["7B-1", "7B-2"], [])
    assert second.send_roster("学号,姓名\n1,李四\n", keep="1", remove_missing=True)["removed"] == [
        "2027003",
        "7B-1",
        "7B-2",
    ]
    assert (user_named(server, "1")["name"], user_named(server, "1")["classes"]) == ("张三", ["7A", "7B"])


def test_damaged_roster_is_read_or_refused_and_never_crashes():
    rng = random.Random(14)
    for sample in ROSTER.encode(), workbook(a=[["学号", "姓名"], [1, "甲"]]):
        for _ in range(60):
            damaged = bytearray(sample)
            damaged[rng.randrange(len(sample))] = rng.choice(b'\0",;\n\xff7')
            try:
                assert read_roster(bytes(damaged)).pupils
            except MessageError as refused:
                assert refused.message.code


def test_answer_names_ignored_columns_and_rows_that_are_no_pupil(server):
    pupil = unique("s")
    report = send(
        server, f"花名册\n序号,姓名,学号,性别\n1,张三,{pupil},男\n2,,,\n合计,,1,\n制表人：王老师,,,\n"
    )
    assert [each["username"] for each in report["created"]] == [pupil]
    assert (report["columns"], report["ignored_columns"]) == (
        {"学号": "username", "姓名": "name"},
        ["序号", "性别"],
    )
    assert [row["line"] for row in report["left_out"]] == [1, 4, 5, 6]
    assert report["left_out"][2]["reason"] == "It is a total."


def test_importing_again_mends_names_and_classes_and_keeps_passwords(server):
    pupil = unique("s")
    [made] = send(server, f"学号,姓名,班级\n{pupil},张山,一班\n")["created"]
    assert send(server, f"学号,姓名,班级\n{pupil},张三,\n")["updated"] == [pupil]
    assert [user_named(server, pupil)[field] for field in ("name", "class_name")] == ["张三", "一班"]
    assert log_in(server, pupil, made["password"]).status_code == 201


def test_unused_passwords_are_issued_again_for_one_class(server):
    mine, usernames = secrets.token_hex(4), [unique("s") for _ in range(3)]
    rows = "".join(f"{name},{group}\n" for name, group in zip(usernames, (mine, mine, "other"), strict=True))
    active, idle, other = send(server, f"username,class\n{rows}")["created"]
    log_in(server, active["username"], active["password"])
    [again] = server.admin.post("/admin/users/passwords", json={"class_name": mine}).json()["items"]
    statuses = [
        log_in(server, each["username"], each["password"]).status_code
        for each in (idle, again, active, other)
    ]
    assert statuses == [401, 201, 201, 201]


def test_self_registered_usernames_are_flagged_then_kept_or_taken_back(server, slug):
    own, stolen = unique("s"), unique("s")
    server.register(own)
    stranger = server.register(stolen)
    id = submit(stranger, slug, A_PLUS_B)["id"]
    roster = f"学号,姓名\n{own},甲\n{stolen},乙\n"
    assert send(server, roster)["self_registered"] == [own, stolen]
    assert user_named(server, stolen)["name"] == ""

    [made] = send(server, roster, keep=own, take_back=stolen)["created"]
    assert stranger.get("/users/me").status_code == log_in(server, stolen, PASSWORD).status_code == 401
    assert server.admin.get(f"/submissions/{id}").json()["username"].startswith(f"{stolen}.old-")
    assert user_named(server, own)["name"] == "甲"
    again = send(server, roster, keep=own, take_back=stolen)
    assert (again["created"], again["self_registered"]) == ([], [])
    assert log_in(server, stolen, made["password"]).status_code == 201

"""Tells the totals, titles and remarks in a class list from its pupils."""

import re

from app.accounts.roster.cells import HAN, Table
from judge.model.messages import Message, msg
from judge.packages.sheets import Row

_TOTAL = re.compile(
    r"(合计|总计|小计|共计|合計|總計|汇总|总数|总?人数|平均分?|(grand|sub)?totals?(students|pupils)?|count|average"
    r"|pointspossible)([:：(（]?\d*[人名]?[)）]?|[:：].*)|共\d+[人名].*|\d+(人|students|pupils)",
    re.I,
)
_NOTE = re.compile(
    r"(备注|说明|注|制表人?|填表人|审核人?|班主任|辅导员|.{0,2}[教老]师|日期|以下空白|notes?)([:：].*)?"
    r"|((class|form)(teacher|tutor)|preparedby)(:.*)?|(teacher|tutor|instructor|date):.*",
    re.I,
)
_FOOTER = re.compile(rf"\D*{HAN}\D*|teacher|tutor|instructor|lecturer|date|signature", re.I)


def why_no_pupil(table: Table, row: Row, last_pupil: Row | None, is_below_list: bool) -> Message | None:
    username, filled = table.cell(row, "username"), list(filter(None, row.cells))
    labels = ["".join(cell.split()) for cell in (filled[0], username)]
    if any(map(_TOTAL.fullmatch, labels)):
        return msg("row_is_total", "It is a total.")
    # Words that are unlike the usernames so far are a title or a remark, if they are alone or come last.
    is_lone = len(filled) == 1 and len(table.positions) > 1 and not re.fullmatch(r"[!-~]+", filled[0])
    is_footer = is_below_list and _FOOTER.fullmatch(username)
    follows_ids = last_pupil and table.cell(last_pupil, "username").isascii()
    is_remark = (is_lone or is_footer) and username and follows_ids
    if is_remark or (_NOTE.fullmatch(labels[0]) and not re.fullmatch(r"[a-zA-Z]*\d+", username)):
        return msg("row_is_note", "It is a title or a remark.")
    if not username and not table.name_in(row):
        return msg("row_is_nobody", "It has neither a username nor a name.")
    return None

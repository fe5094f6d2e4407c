from playwright.sync_api import expect

from app.web.quizzes import in_own_order
from judge.model.problem import Question
from tests.app.web.browsing import PHONE, press
from tests.support.exams import add_exam, close_exam
from tests.support.installation import get, unique
from tests.support.quizzes import RIGHT, quiz


def test_each_pupil_has_an_order_that_keeps_together_what_belongs_together():
    def asked(*choices, follows=False):
        return Question(text={"en": "?"}, choices=tuple({"en": each} for each in choices), follows=follows)

    questions = [asked("p", "q", "r"), asked("p", "q", "以上都对"), asked("p", "q", "A and B", follows=True)]
    orders = [in_own_order(questions, str(seed)) for seed in range(60)]
    assert {tuple(each.question for each in order) for order in orders} == {(0, 1, 2), (1, 2, 0)}
    choices = [{tuple(dict(order)[index]) for order in orders} for index in range(3)]
    assert list(map(len, choices)) == [6, 1, 1]
    assert orders[7] == in_own_order(questions, "7")


def test_an_exams_quiz_by_keyboard_on_a_phone_through_a_lost_connection_and_an_edit(server, browsing):
    pupil, given = server.register(), quiz(visibility="hidden")
    slug = server.add_problem(given)
    exam = add_exam(server, [slug], [pupil], open_scoreboard=True)
    page = browsing.open(f"/exams/{exam}/problems/{slug}", pupil, **PHONE)
    expect(page.locator("#answered")).to_have_text("0 of 3 answered")
    page.get_by_label("two").focus()
    page.keyboard.press("Space")
    expect(page.locator("#saving")).to_have_text("All answers saved")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.route("**/api/v1/submissions?*", lambda route: route.abort())
    page.get_by_label("five").check()
    page.get_by_label("seven").check()
    page.get_by_label("Your answer").fill("ReLU")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    page.reload()
    expect(page.locator("#answered")).to_have_text("3 of 3 answered")
    server.add_problem(given | {"questions": given["questions"][::-1]}, slug)
    page.unroute_all()
    expect(page.locator("#about")).to_have_attribute("data-version", "2")
    expect(page.locator("#saving")).to_have_text("All answers saved")
    browsing.errors[:] = [each for each in browsing.errors if "ERR_FAILED" not in each]

    (saved,) = get(pupil, "/submissions")["items"]
    assert get(pupil, f"/submissions/{saved['id']}")["answers"] == RIGHT[::-1]
    board = browsing.open(f"/exams/{exam}/scoreboard", pupil)
    expect(board.locator(".is-own td").last).to_have_text("–")  # withheld, which is not a zero
    board.close()
    close_exam(server, exam)
    page.get_by_role("link", name="See what was right").click()
    expect(page.locator("#result h2")).to_contain_text("3 of 3 right")


def test_a_teacher_writes_a_quiz_and_a_learner_tries_a_wrong_answer_again(server, browsing):
    slug, editor = unique("quiz"), browsing.open("/admin", server.admin)
    press(editor, "New quiz")
    editor.get_by_label("Title").fill("Sums")
    written = editor.get_by_label("Questions (Markdown")
    written.fill("## $1+1$?\n- ( ) one\n- ( ) two")
    expect(editor.locator(".preview").first).to_contain_text("no choice is marked as right")
    written.fill("## $1+1$?\n- ( ) one\n- (x) two\n\nCount them.\n## Half?\n- (=) 0.5 ± 0")
    expect(editor.locator(".preview .is-right")).to_contain_text("two")
    editor.get_by_label("Short name").fill(slug)
    editor.select_option("[name=visibility]", "public")
    press(editor, "Publish")
    expect(editor.locator("[data-published]")).to_be_visible()

    page = browsing.open(f"/problems/{slug}", server.register())
    page.get_by_label("one", exact=False).first.check()
    page.get_by_label("Your answer").fill("1/2")
    press(page, "Check my answers")
    expect(page.locator("#result h2")).to_contain_text("1 of 2 right")
    expect(page.locator(".explanation")).to_have_text("Count them.")
    page.goto("/submissions")
    expect(page.locator("#submissions .verdict")).to_have_text("Partly right")
    page.goto("/mistakes")
    page.get_by_role("link", name="Try the wrong ones again").click()
    expect(page.locator("#answered")).to_have_text("0 of 1 answered")
    page.get_by_label("two").check()
    press(page, "Check my answers")
    expect(page.locator("#result h2")).to_contain_text("2 of 2 right")

    editor.goto(f"/admin/problems/{slug}")
    editor.get_by_role("link", name="How the class chose").click()
    expect(editor.locator(".question").first).to_contain_text("0 right, 1 wrong, 0 unanswered")

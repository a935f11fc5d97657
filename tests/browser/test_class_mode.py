"""A class in real browsers: cookies, a restart, and the instructor's live page."""

import re

from playwright.sync_api import expect

from tests.browser.dashboard import free_port, say, serving

IN_CLASS = ("--class", "--address", "127.0.0.1")
REFUND = "운동화가 생각보다 마음에 안 들어요. 환불해 주세요."


def enter(page, key, text):
    page.locator(f".st-key-{key} input").fill(text)
    page.keyboard.press("Enter")


def view(page, label, name):
    expect(page.locator(".st-key-class-students")).to_be_attached()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.locator(".st-key-class-view").get_by_text(label, exact=True).click()
    expect(page.locator(f".st-key-class-{name}")).to_be_attached()


def test_a_class_from_joining_to_a_restart(visitor, tmp_path):
    port, nickname = free_port(), "<b>민지</b> *_*"
    student, stranger, teacher = (visitor().new_page() for _ in range(3))
    with serving(tmp_path, *IN_CLASS, port=port, forked=True) as server:
        teacher.goto(f"{server.url}/Class")
        enter(teacher, "passcode", re.search(r"\d{4}-\d{4}-\d{4}", server.log.read_text(encoding="utf-8"))[0])
        view(teacher, "환불", "refunds")

        student.goto(f"{server.url}/Chat")
        enter(student, "nickname", nickname)
        say(student, REFUND)
        menus = [page.get_by_test_id("stSidebarNavLink") for page in (student, teacher)]
        assert [menu.count() for menu in menus] == [8, 9]
        card = teacher.locator("[class*='st-key-pending-']")
        expect(card).to_contain_text(f"{nickname} · A00001")
        card.locator("[class*='st-key-approve-'] button").click()
        expect(student.get_by_test_id("stAlertContentSuccess")).to_contain_text("A00001")

        with teacher.expect_download() as download:
            teacher.locator(".st-key-export button").click()
        assert nickname in download.value.path().read_text(encoding="utf-8-sig")
        link = student.url
        assert "conversation=" in link
        for page in (student, teacher):
            page.goto("about:blank")

    with serving(tmp_path, *IN_CLASS, port=port, forked=True) as server:
        stranger.goto(f"{server.url}/Class")
        expect(stranger.locator(".st-key-passcode input")).to_be_visible()
        expect(stranger.get_by_text("민지")).to_have_count(0)
        stranger.goto(link)
        enter(stranger, "nickname", nickname)
        expect(stranger.get_by_test_id("stAlertContentError")).to_be_visible()
        enter(stranger, "nickname", "도윤")
        expect(stranger.locator(".st-key-example-0")).to_be_visible()

        student.goto(f"{server.url}/Chat")
        expect(student.get_by_test_id("stAlertContentSuccess")).to_contain_text("A00001")
        teacher.goto(f"{server.url}/Class")
        expect(teacher.locator(".haru-table")).to_contain_text(nickname)

        view(teacher, "설정", "manage")
        teacher.locator(".st-key-remove_all button").click()
        teacher.locator(".st-key-yes-remove_all-all button").click()
        expect(student.locator(".st-key-nickname input")).to_be_visible()

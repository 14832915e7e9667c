"""The page in Chromium, against a scripted conversation."""

import io

from PIL import Image
from playwright.async_api import expect

from bot.chat.events import Location, Tap, Text
from bot.chat.replies import (
    TAPPED,
    Album,
    AlbumPhoto,
    Button,
    Document,
    Erase,
    Map,
    Message,
    Notice,
    Pin,
    Span,
)
from bot.i18n.locale import Locale
from bot.maps.zoomable import spots_page
from tests.bot.web.conftest import says
from tests.support.browser import needs_chromium, open_page, say
from tests.support.maps import MARKUP, flat_image, report, spot

pytestmark = needs_chromium

JPEG = flat_image("orange", "JPEG")
SEND_FILES = """([type, count]) => {
    const files = new DataTransfer();
    for (let i = 0; i < count; i++) files.items.add(new File([type], "photo.jpg"));
    const event = type === "paste"
        ? new ClipboardEvent(type, { clipboardData: files })
        : new DragEvent(type, { dataTransfer: files });
    dispatchEvent(event);
}"""


def album_photo(caption, jpeg):
    async def pixels():
        return jpeg

    return AlbumPhoto(caption, (Span(caption, url="https://example.org/"),), pixels)


async def test_every_kind_of_reply_shows_markup_as_text_on_a_phone(server, script):
    words = (Span(MARKUP, bold=True),)
    photos = (album_photo(MARKUP, JPEG), album_photo("Gone", None), album_photo("Last", JPEG))
    script.answers[MARKUP] = [
        Message(words, ((Button(MARKUP, "data"), Button("Away", url="https://example.org/")),)),
        Album(MARKUP, photos),
        Map(JPEG, words),
        Pin(1, 2, MARKUP, "Dresden"),
        Document("tour.gpx", b"<gpx/>", "application/gpx+xml", words),
        Document(
            "spots.html",
            spots_page(
                report(spot(MARKUP)), {}, "https://tile.example.org/{z}/{x}/{y}", None, Locale()
            ),
            "text/html",
        ),
        Notice(MARKUP),
    ]
    async with open_page(viewport={"width": 360, "height": 700}) as page:
        await page.goto(str(server.make_url("/")))
        await say(page, MARKUP)
        await expect(page.get_by_role("alert")).to_have_text(MARKUP)
        await expect(page.locator("#log").get_by_text(MARKUP, exact=True)).to_have_count(8)
        await expect(page.locator(".album figure")).to_have_count(2)
        assert await page.evaluate("scroller.scrollWidth <= innerWidth")

        await page.locator(".album button").first.click()
        await page.keyboard.press("ArrowRight")
        await expect(page.locator("dialog figcaption")).to_have_text("Last")
        await page.keyboard.press("Escape")

        async with page.expect_download() as download:
            await page.get_by_role("link", name="tour.gpx").click()
        assert (await (await download.value).path()).read_bytes() == b"<gpx/>"

        await page.get_by_role("button", name="Enlarge", exact=True).click()
        enlarged = page.frame_locator("dialog iframe")
        await enlarged.locator("#map .pin").click()
        await expect(enlarged.locator(".card h2")).to_have_text(f"1. {MARKUP}")
        await expect(enlarged.locator(".leaflet-tile-loaded").first).to_be_attached()
        assert script.tiles.asked
        assert await page.title() == "Farflung"


async def test_every_way_of_sending_and_of_being_answered(server, script):
    script.answers["/weights"] = [says("Even", Button("Less", "less"), Button("More", "more"))]
    script.answers["more"] = [
        says("Raised", Button("Less", "less"), Button("More", "more"), slot=TAPPED)
    ]
    here = {"latitude": 51.0, "longitude": 13.5}
    async with open_page(geolocation=here, permissions=["geolocation"]) as page:
        await page.goto(str(server.make_url("/")))
        last = page.locator("article").last
        await expect(last).to_have_text("Welcome")

        await page.keyboard.type("/we")
        await expect(page.get_by_role("option")).to_have_count(1)
        for key in ("ArrowDown", "Enter", "Enter"):
            await page.keyboard.press(key)
        await expect(last).to_contain_text("Even")
        for key in (*["Shift+Tab"] * 3, "Enter"):
            await page.keyboard.press(key)
        await expect(last).to_contain_text("Raised")
        await expect(page.get_by_role("button", name="More")).to_be_focused()

        await page.get_by_label("Share my location").click()
        await expect(last).to_have_text("Got Location")
        await page.evaluate(SEND_FILES, ["paste", 11])
        await expect(page.get_by_role("alert")).to_contain_text("up to 10 photos")
        await page.evaluate(SEND_FILES, ["paste", 1])
        assert await page.get_by_role("alert").text_content() == ""
        await page.evaluate(SEND_FILES, ["drop", 2])
        await expect(page.get_by_text("Got Photos")).to_have_count(2)
        actions = [event.action for event in script.events]
        assert actions[1:4] == [Text("/weights"), Tap("more"), Location(51.0, 13.5)]
        assert script.photos == [[b"paste"], [b"drop", b"drop"]]

        await script.outbox.send(says("A late follow-up"))
        await expect(last).to_have_text("A late follow-up")
        count = await page.locator("article").count()
        await page.reload()
        await expect(page.locator("article")).to_have_count(count)
        await script.outbox.send(Erase())
        await expect(page.locator("article")).to_have_count(0)


PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


async def test_a_double_tap_does_not_press_the_button_that_slides_under_it(server, script):
    long = "line\n" * 60
    script.answers["/start"] = script.answers["undo"] = [says(long, Button("Undo", "undo"))]
    press_last = """async () => {
        const press = () => [...document.querySelectorAll(".key")].at(-1).dispatchEvent(first);
        const first = new MouseEvent("click", { clientX: 200, clientY: 700, detail: 1 });
        press();
        while (!document.querySelectorAll(".key")[1]) await new Promise(requestAnimationFrame);
        press();
    }"""
    async with open_page(**PHONE) as page:
        await page.goto(str(server.make_url("/")))
        await page.locator(".key").wait_for()
        await page.evaluate(press_last)
        await say(page, "done")
        await expect(page.locator("article").last).to_have_text("Got Text")

    assert [event.action for event in script.events[1:]] == [Tap("undo"), Text("done")]


async def test_a_wide_chart_is_shown_whole(server, script):
    Image.new("RGB", (1200, 600)).save(chart := io.BytesIO(), "JPEG")
    script.answers["/start"] = [Map(chart.getvalue(), ())]
    async with open_page(**PHONE) as page:
        await page.goto(str(server.make_url("/")))
        await page.locator(".picture img").evaluate("image => image.decode()")
        box = await page.locator(".picture img").bounding_box()
    assert round(box["width"] / box["height"], 1) == 2


async def test_on_a_phone_a_map_zooms_and_back_closes_it(server, script):
    script.answers["/start"] = [Map(JPEG, ())]
    async with open_page(**PHONE) as page:
        await page.goto(url := str(server.make_url("/")))
        await page.locator(".picture").tap()
        await page.wait_for_function("() => document.querySelector('dialog img').width > 2 * 390")

        await page.evaluate("history.back()")

        await expect(page.locator("dialog")).to_be_hidden()
        assert page.url == url


async def test_the_focus_follows_the_keyboard_to_the_next_buttons(server, script):
    script.answers["/start"] = [says("First", Button("Go", "go"), Button("Other", "other"))]
    script.answers["go"] = [says("No buttons"), says("Second", Button("Onward", "onward"))]
    async with open_page() as page:
        await page.goto(str(server.make_url("/")))
        await page.get_by_role("button", name="Go", exact=True).press("Enter")

        await expect(page.get_by_role("button", name="Onward")).to_be_focused()


async def test_a_failed_upload_keeps_its_caption(server):
    async with open_page() as page:
        await page.goto(str(server.make_url("/")))
        box = page.get_by_label("Message", exact=True)
        await box.fill("like this, in Asia")
        await page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")

        await page.evaluate(SEND_FILES, ["paste", 1])

        await expect(page.get_by_role("alert")).to_contain_text("not sent")
        await expect(box).to_have_value("like this, in Asia")


async def test_the_page_takes_the_browsers_language_and_its_direction(server, script):
    async with open_page(locale="fa-IR") as page:
        await page.goto(str(server.make_url("/")))

        await expect(page.locator("html[lang=fa][dir=rtl]")).to_be_attached()
        await expect(page.locator("#text")).to_have_attribute(
            "placeholder", Locale("fa").tr("Where to?")
        )
        assert (script.events[0].language, script.events[0].from_admin) == ("fa-IR", True)

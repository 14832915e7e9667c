import re

from playwright.async_api import expect

from bot.i18n.locale import ENGLISH, Locale
from bot.services.maps import MapService
from engine.photos import Photo
from tests.support.browser import needs_chromium, open_page
from tests.support.maps import MARKUP, FakeTiles, flat_image, report, spot


class Pixels:
    async def with_credits(self, photos, seconds):
        return photos

    async def jpeg(self, photo):
        return flat_image("orange", "JPEG", (1280, 960))


async def page_of(settings, atlas, tile=None, near=None, locale=ENGLISH):
    credits_ = {"source": "test", "owner": "local-1", "title": MARKUP, "licence": "CC BY 4.0"}
    ids = await atlas.add_photos(
        [
            Photo(key="1", author=MARKUP, page="javascript:alert(1)", showable=True, **credits_),
            Photo(
                key="2", author="local-1", page="https://example.org/2", showable=True, **credits_
            ),
            Photo(key="3", author="not for showing", **credits_),
        ]
    )
    listed = [spot(f"Hill {number}", -number, -2 * number) for number in range(1, 8)]
    beside_the_best = spot("Bank", 1.02, 1.04)
    found = report(spot(MARKUP, 1, 1, photo_ids=tuple(ids)), *listed, beside_the_best, near=near)
    return await MapService(settings, atlas, FakeTiles(tile), Pixels()).page(found, locale)


async def test_the_page_holds_no_unlicensed_photo_and_offline_no_tile_server(settings, atlas):
    page = await page_of(settings, atlas)
    assert page.count(b"data:image/jpeg") == 2
    assert b"not for showing" not in page
    assert b"tile.openstreetmap.org" not in page


@needs_chromium
async def test_from_a_file_spots_split_merge_and_open_with_no_request(settings, atlas, tmp_path):
    # A file sends no Referer, so it must use its picture of the streets and not OpenStreetMap.
    online = settings.model_copy(update={"offline": False})
    (file := tmp_path / "spots.html").write_bytes(await page_of(online, atlas, flat_image("green")))
    async with open_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(file.as_uri())
        pins = page.locator(".ranked:not(.merged) .pin")
        await expect(pins).to_have_text(list("12345678"))
        await expect(page.locator(".ranked .name").first).to_be_visible()
        await expect(page.locator(".ranked .name").last).to_be_hidden()
        await expect(page.locator("img.streets")).to_be_visible()
        await expect(page.get_by_role("link", name="OpenStreetMap")).to_be_visible()

        await page.get_by_role("button", name="Zoom out").click()
        await expect(pins).to_have_text(list("12345678"))
        await page.locator("#ranking button").first.click()
        card = page.locator(".card")
        await expect(card.locator("h2")).to_have_text(f"1. {MARKUP}")
        await expect(card).to_contain_text("7 photographers")
        await expect(card.locator("figcaption")).to_have_text(
            [f"{MARKUP} · CC BY 4.0", "local-1 · CC BY 4.0"]
        )
        await expect(card.locator("figcaption a")).to_have_attribute(
            "href", "https://example.org/2"
        )

        await page.locator("#ranking button").last.click()
        await expect(pins).to_have_text(list("123456789"))
        assert await page.title() == "Obscure spots in Dresden · sunset · Farflung"
        assert [url for url in requests if url.startswith("http")] == []

        file.write_bytes(
            await page_of(settings, atlas, None, (51.0, 13.7), Locale.from_tag("en-US"))
        )
        await page.reload()
        await expect(page.get_by_text("You are here")).to_be_visible()
        await expect(page.locator(".ring").first).to_be_attached()
        for measure in (".ring-name", ".leaflet-control-scale"):
            await expect(page.locator(measure).last).to_have_text(re.compile(r"^\d+\s(mi|ft)$"))

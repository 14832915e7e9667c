import re
from datetime import date, time

import pytest

from bot.i18n.locale import Locale
from engine.languages import LANGUAGES, Units
from engine.places import Place

KYOTO = Place(1857910, "Kyoto", "Japan", "JP", 35.0, 135.8, "Kyoto", is_destination=True)
PARIS_TEXAS = Place(4717560, "Paris", "United States", "US", 33.7, -95.6, "Texas")
HONG_KONG = Place(1819729, "Hong Kong", "Hong Kong", "HK", 22.3, 114.2, is_destination=True)
PERSIAN = Locale("fa")


@pytest.mark.parametrize(
    ("language", "label", "full_label"),
    [
        ("en", "Kyoto, Japan", "Paris, Texas, United States"),
        ("ru", "Киото, Япония", "Paris, Техас, США"),
        ("es", "Kioto, Japón", "Paris, Texas, Estados Unidos"),
        ("ja", "京都（日本）", "Paris（テキサス、アメリカ）"),
        ("fa", "کیوتو، ژاپن", "\u2068Paris\u2069، تگزاس، آمریکا"),
    ],
)
def test_labels(language, label, full_label):
    assert Locale(language).label(KYOTO) == label
    assert Locale(language).full_label(PARIS_TEXAS) == full_label


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_city_state_is_named_once(language):
    locale = Locale(language)
    assert locale.label(HONG_KONG) == locale.place(HONG_KONG)


@pytest.mark.parametrize(
    ("language", "distance", "months"),
    [
        ("en", "1.2 km", "November–February, July"),
        ("de", "1,2 km", "November–Februar, Juli"),
        ("ru", "1,2 км", "ноябрь–февраль, июль"),
        ("ja", "1.2 km", "11月～2月、7月"),
        ("zh", "1.2公里", "11月至2月、7月"),
        ("fa", "۱٫۲ کیلومتر", "نوامبر تا فوریه، ژوئیه"),
    ],
)
def test_units_and_ranges(language, distance, months):
    locale = Locale(language)
    assert locale.distance(1.24) == distance
    assert locale.series([locale.months({11, 12, 1, 2}), locale.months({7})]) == months


def test_a_height_is_rounded_and_in_feet_for_americans():
    assert Locale("de").height(3815) == "3.800 m"
    assert Locale("en", units=Units.AMERICAN).height(3815) == "12,500 ft"


def test_persian_numbers():
    assert PERSIAN.number(12345.67, 1) == "۱۲٬۳۴۵٫۷"
    assert PERSIAN.percent(0.4) == "۴۰٪"
    assert PERSIAN.distance(0.35) == "۳۵۰ متر"
    assert PERSIAN.temperature(-3) == "\u2066-۳°C\u2069"
    assert PERSIAN.day(date(2027, 3, 5)) == "۵ مارس ۲۰۲۷"
    assert PERSIAN.clock(time(18, 5)) == "۱۸:۰۵"
    assert "۲٫۵" in PERSIAN.hours(2.5)


def test_a_british_date_has_the_day_first():
    assert Locale.from_tag("en-GB").day(date(2027, 5, 3)) == "3 May 2027"
    assert Locale.from_tag("en-US").day(date(2027, 5, 3)) == "May 3, 2027"


@pytest.mark.parametrize("units", Units)
def test_persian_never_has_ascii_digits(units):
    locale = Locale("fa", units)
    for value in (0, 0.04, 0.7, 3.5, 41, 12345):
        for write in (locale.distance, locale.temperature, locale.hours, locale.percent):
            assert not re.search("[0-9]", write(value))


def test_only_latin_text_is_isolated_in_a_persian_line():
    line = PERSIAN.tr("{town} / {city} / {count}", town=PARIS_TEXAS, city=KYOTO, count=3)
    assert line == "\u2068Paris\u2069 / کیوتو / ۳"
    assert PERSIAN.tr("{label}", label=PERSIAN.label(PARIS_TEXAS)) == "\u2068Paris\u2069، آمریکا"
    assert Locale("ru").tr("{town}", town=PARIS_TEXAS) == "Paris"


@pytest.mark.parametrize(
    ("items", "style", "listed"),
    [
        (["Roma", "Ibiza"], "standard", "Roma e Ibiza"),
        (["Kioto", "Hiroshima"], "standard", "Kioto e Hiroshima"),
        (["nieve", "hielo"], "standard", "nieve y hielo"),
        (["Roma", "Oslo"], "standard", "Roma y Oslo"),
        (["Roma", "Lima", "Oslo"], "or", "Roma, Lima u Oslo"),
        (["Ibiza"], "standard", "Ibiza"),
        ([], "standard", ""),
    ],
)
def test_spanish_conjunctions_follow_the_next_sound(items, style, listed):
    assert Locale("es").listed(items, style) == listed


def test_zero_has_no_sign():
    assert Locale().number(-0.04, 1) == "0"


def test_persian_facts_are_not_parted_by_what_looks_like_its_zero():
    assert PERSIAN.separated("۳", None, "۵") == "۳ | ۵"
    assert Locale("en").separated("3", "", "5") == "3 · 5"

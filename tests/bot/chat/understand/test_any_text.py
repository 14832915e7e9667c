from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.commands import COMMANDS
from bot.chat.intents.base import Intent
from bot.chat.intents.codec import encode
from bot.chat.understand.build.acts import ACTS
from bot.chat.understand.build.request import Request
from bot.chat.understand.build.scenes import scene_words
from bot.chat.understand.classifier import Classifier
from bot.chat.understand.parse.lexicon import lexicon, read_language_file
from bot.chat.understand.parse.parser import Parser
from bot.i18n.errors import describe_error
from bot.i18n.locale import ENGLISH
from engine.errors import UserError
from engine.facts.themes import Theme
from engine.languages import LANGUAGES

WORDS = """Vienna Prague Springfield Cordoba Japan nice 東京 Риме 0 1 2 31 99 1,5 999999999 2nd last
    30.02 2027-13-45 99/99/99 May февраля 5月 日 بهمن days nights km hours from to not and or , ?
    before between there all add remove swap move more like near start beaches hot train \u202e
    \x00 🏖 ' rename °"""
PIECES = st.sampled_from(WORDS.split())
TEXTS = st.lists(PIECES, max_size=7).map(" ".join) | st.text(max_size=40)
SITUATIONS = st.fixed_dictionaries(
    {
        "stops": st.sampled_from([(), ("Vienna",), ("Vienna", "Prague", "Berlin")]),
        "offers": st.sampled_from([(), ("Kyoto", "Cusco")]),
        "language": st.sampled_from(LANGUAGES),
        "is_caption": st.booleans(),
    }
)
PREFIXES = st.sampled_from(["", *(f"/{name} " for name in COMMANDS)]) | st.just("")


@pytest.fixture(scope="module")
def parser(desk):
    return Parser(desk.gazetteer)


@settings(max_examples=300)
@given(PREFIXES, TEXTS, SITUATIONS)
def test_any_text_gives_an_intent_or_a_refusal_that_can_be_told(desk, prefix, text, situation):
    try:
        assert encode(desk.read(prefix + text, **situation))
    except UserError as error:
        assert describe_error(error, ENGLISH)  # noqa: PT017


@settings(max_examples=150)
@given(TEXTS, SITUATIONS)
def test_every_builder_copes_with_any_sentence(desk, parser, text, given_situation):
    situation = desk.situation(**given_situation)
    request = Request(parser.parse(text, situation), situation, desk.gazetteer)
    for build in ACTS.values():
        with suppress(UserError):
            assert isinstance(build(request), Intent | None)


@pytest.mark.parametrize(
    "unit", ["Springfield, ", "qzx wvk ", "not ", "1 ", "一", "ア", "9", "(", "ж"]
)
def test_the_longest_message_of_one_piece_comes_to_an_end(desk, unit):
    with suppress(UserError):
        assert isinstance(desk.read((unit * 300)[:300]), Intent)


def test_the_classifier_knows_exactly_the_acts_that_can_be_built():
    assert set(Classifier.load().acts) == set(ACTS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_words_for_everything_that_english_has(language):
    tables, english = read_language_file(language), read_language_file("en")
    assert set(tables["theme"]) == set(english["theme"]) <= set(Theme)
    assert set(tables["scene"]) == set(scene_words())
    for section in ("quality", "transport", "pace", "season", "unit"):
        assert set(tables[section]) == set(english[section])
    assert set(tables["cue"]) <= set(english["cue"])
    assert lexicon(language).words


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_nickname_stands_for_a_real_place(desk, language):
    tables = read_language_file(language)
    towns = set(tables["place"]) - {place.name for place in desk.gazetteer.destinations}
    assert all("," in town and desk.gazetteer.exact(town) for town in towns)
    assert all(map(desk.gazetteer.region, [*tables["region"], *tables["nationality"]]))

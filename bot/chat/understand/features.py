"""What the classifier sees of a sentence: its tags above all, which every language shares."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from bot.chat.understand.parse.spelling import zipf
from bot.chat.understand.parse.terms import Sentence, Term
from bot.chat.understand.situation import Situation

_MASKS = {
    "theme": "THING", "scene": "THING", "quality": "QUALITY", "month": "MONTH",
    "solar_month": "MONTH", "season": "MONTH", "soon": "MONTH", "transport": "TRANSPORT",
    "pace": "PACE", "language": "LANGUAGE", "units": "UNITS", "direction": "DIRECTION",
}  # fmt: skip
_AMOUNTS = ("days", "nights", "hours", "km", "stops", "degrees", "people", "years", "money", "date")
_KINDS_OF_QUALITY = {
    **dict.fromkeys(["hot", "warm", "mild", "cool", "cold", "dry", "rain"], "climate"),
    **dict.fromkeys(["quiet", "crowded", "famous"], "crowds"),
    **dict.fromkeys(["cheap", "dear", "luxury"], "cost"),
    "far": "far",
}
_SILENT = frozenset({
    "filler", "pause", "digits", "guess", "counter", "day_suffix", "interjection", "bathe",
    "last_time", "tentative", "abroad", "any", "whether", "do", "out",
    "maybe_than", "modal", "negates_nouns", "so_be_it", "arrival", "departure", "can_one",
    "own_home", "today", "reminder", "time_off", "turns_to", "long_time", "if", "excess", "meant",
    "sets_out", "ferry", "smaller", "spare", "liked", "moving",
})  # fmt: skip
_ASIDES = frozenset({"please", "question", "me"})
_LINKS = frozenset({"and", "or", "of", "in", "with", "to", "from", "near", "number"})
_GRAMMAR = _LINKS | _ASIDES | {
    "my", "you", "it", "this", "is_it", "what", "why", "how", "which", "who", "how_many", "when",
    "not", "but", "want", "make", "about", "all", "best", "like", "offtopic", "ok", "hello",
}  # fmt: skip
_AN_OFFER = ["PLACE", "OFFER", "ordinal"]
_A_STOP = ["PLACE", "STOP", "ordinal"]
_MOST_PAIRED = 24
_WEIGHTS = {"tag": 1.0, "pair": 0.45, "next": 0.5, "word": 0.55, "words": 0.35, "letters": 0.15}


def features_of(sentence: Sentence, situation: Situation) -> dict[str, float]:
    """Return each feature's weight. Names and values are masked, so that any will do."""
    features: dict[str, float] = {}
    for group, name in (*_of_tags(sentence, situation), *_of_words(sentence)):
        features[f"{group}:{name}"] = _WEIGHTS[group]
    return features


def _of_tags(sentence: Sentence, situation: Situation) -> Iterator[tuple[str, str]]:
    tagged = [(term, _tags(term, situation)) for term in sentence]
    if situation.trip.stops and not any(term.places for term in sentence):
        for index, ((first, _), (second, _)) in enumerate(pairwise(list(tagged))):
            if first.has("ordinal") and second.has("unit.stop"):  # "the last city"
                tagged[index : index + 2] = (first, _A_STOP), (second, [])
    row = [tags for _, tags in tagged if tags]
    present = sorted({tag for tags in row for tag in tags})
    state = "offers" if situation.offers else "trip" if situation.trip.stops else "empty"
    places = min(sum(tags[0] == "PLACE" for tags in row), 3)
    gist = [tag for tag in present if tag not in _ASIDES]
    for name in (*present, f"@{state}", f"places={places}", *_of_unknown(sentence, present)):
        yield "tag", name
    if len(gist) <= 3:
        yield "tag", "only " + " ".join(gist)
        yield "tag", f"@{state} only " + " ".join(gist)
    for term, tags in tagged:
        yield from (("next", f"{role}>{tags[0]}") for role in term.roles if tags)
        yield from (("words", f"theme {theme}") for theme in term.values("theme"))
    for pair in combinations([f"@{state}", f"places={places}", *present[:_MOST_PAIRED]], 2):
        yield "pair", " ".join(pair)
    for before, after in pairwise([["^"], *row, ["$"]]):
        yield "next", f"{before[0]} {after[0]}"


def _of_unknown(sentence: Sentence, tags: list[str]) -> Iterator[str]:
    """Describe the unknown words, if nothing else in the sentence has to do with travel."""
    unknown = [term for term in sentence if term.is_unknown]
    if unknown and _GRAMMAR.issuperset(tags):
        language = sentence.language
        is_real = any(t.tokens[0].kind != "word" or zipf(t.words[0], language) for t in unknown)
        is_phrase = _LINKS.issuperset(tags)
        kind = "words" if is_real else "letters"
        yield f"unknown {kind} in a {'phrase' if is_phrase else 'clause'}"


def _tags(term: Term, situation: Situation) -> list[str]:
    if term.is_name and term.plays("not", "like", "home", "seen"):
        is_stop = bool(term.places) and term.places[0] in situation.trip.places
        role = min(term.roles & {"not", "like", "home", "seen"})
        return [f"{role.upper()}_{'STOP' if is_stop else 'NAME'}"]
    if term.places:
        place = term.places[0]
        is_stop, is_offer = place in situation.trip.places, place in situation.offers
        return ["PLACE", "STOP" if is_stop else "OFFER" if is_offer else "ELSEWHERE"]
    is_a_numeral = term.has("digits") or (term.tags == {"number"} and term.number > 1)
    is_entry = term.has("ordinal") or (is_a_numeral and term.number <= len(situation.offers))
    if situation.offers and is_entry:
        return [
            f"{role.upper()}_NAME" for role in term.roles & {"like", "seen", "not"}
        ] or _AN_OFFER
    sections = [tag.partition(".") for tag in sorted(term.tags)]
    tags = ["DEMONYM" if term.has("demonym") else "REGION"] if term.region else []
    tags += [_MASKS[section] for section, _, value in sections if value and section in _MASKS]
    tags += [_KINDS_OF_QUALITY[one] for one in term.values("quality")]
    tags += [f"unit {unit}" for unit in term.values("unit")]
    tags += [name for name, _, value in sections if not value and name not in _SILENT]
    return list(dict.fromkeys(tags))


def _of_words(sentence: Sentence) -> Iterator[tuple[str, str]]:
    words = [word for term in sentence for word in _words(term)]
    yield from (("word", word) for word in words if not word.isupper())
    yield from (("words", " ".join(pair)) for pair in pairwise(["^", *words, "$"]))
    for word in words:
        if len(word) > 4 and not word.isupper():
            yield from (("letters", f"^{word}$"[i : i + 4]) for i in range(len(word) - 1))


def _words(term: Term) -> list[str]:
    if term.is_name:
        return ["PLACE" if term.places else "REGION"]
    if amounts := [tag for tag in (*_AMOUNTS, "digits") if term.has(tag)]:
        return [amounts[0].upper()]
    masks = [mask for section, mask in _MASKS.items() if term.values(section)]
    if masks and all("." in tag for tag in term.tags):
        return masks[:1]
    is_phrase = term.tokens[0].kind == "character" and not term.is_unknown
    return ["".join(term.words)] if is_phrase else list(term.words)

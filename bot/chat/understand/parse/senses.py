"""Words whose meaning depends on the rest of the message, or on who is writing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from bot.chat.understand.parse.contrasts import with_than
from bot.chat.understand.parse.lexicon import Lexicon
from bot.chat.understand.parse.objects import without_other_removals
from bot.chat.understand.parse.terms import CLAUSE_ENDS, Term, clauses_of, merged
from bot.chat.understand.situation import Situation
from storage.gazetteer.gazetteer import Gazetteer

_OF_THE_WEATHER = ("weather", "quality.hot", "quality.warm", "quality.dry", "quality.rain")
_OPENS_A_CLAUSE = ("me", "add", "make", "move", "show", "pick", "somewhere")
_INLAND_WATER = ("theme.lakes", "theme.rivers", "theme.waterfalls", "theme.hot_springs")


def with_senses(
    terms: Sequence[Term], words: Lexicon, situation: Situation, gazetteer: Gazetteer
) -> list[Term]:
    """Settle words such as "cool", "like" and "at home", and runs of countries' initials."""
    settled = [_by_its_accent(term, words) for term in terms]
    for rule in (
        _without_praise,
        _with_an_answer,
        _with_a_not_a,
        _with_ones,
        _with_asking_like,
        _with_inland_bathing,
        _with_verbs_of_places,
        _with_a_reminder,
        _with_an_open_jaw,
        _with_can_one,
    ):
        settled = rule(settled)
    settled = without_other_removals(with_than(settled, words), words.language)
    for initials in words.country_initials:
        settled = _with_initials(settled, initials, gazetteer)
    settled = _with_the_us(settled, gazetteer)
    country = situation.home.country_code if situation.home else words.country
    return _with_own_country(settled, country, gazetteer)


def _by_its_accent(term: Term, words: Lexicon) -> Term:
    """Tell ``é`` from ``e``, for those who type the difference."""
    tag = words.accented.get(term.typed.lower())
    return merged([term], tag) if tag else term


def _with_the_us(terms: list[Term], gazetteer: Gazetteer) -> list[Term]:
    """Tell "US" from "us", unless the whole message is in capitals."""
    if all(term.typed == term.typed.upper() for term in terms):
        return terms
    return [Term(t.tokens, region=gazetteer.region("US")) if t.typed == "US" else t for t in terms]


def _without_praise(terms: Sequence[Term]) -> list[Term]:
    """Take "cool" for weather only where the message speaks of weather or of a time of year."""
    if any(term.has(*_OF_THE_WEATHER) or term.values("month", "season") for term in terms):
        return [replace(term, tags=term.tags - {"praise"}) for term in terms]
    return [merged([term], "filler") if term.has("praise") else term for term in terms]


def _with_an_answer(terms: list[Term]) -> list[Term]:
    """Supply the comma in "no put Vienna first", where "no" cannot negate what follows."""
    spoken = [term for term in terms[1:] if not term.has("filler")]
    opens = any(term.has(*_OPENS_A_CLAUSE) or term.values("ordinal") for term in spoken[:1])
    affirms = bool(spoken) and terms[-1].has("so_be_it") and terms[0].has("interjection")
    if (opens and terms[0].has("negates_nouns")) or (affirms and _lacks("not", spoken)):
        return [merged(terms[:1], "ok", "interjection"), *terms[1:]]
    return terms


def _lacks(tag: str, terms: Sequence[Term]) -> bool:
    return not any(term.has(tag) for term in terms)


def _with_a_not_a(terms: list[Term]) -> list[Term]:
    """Read ``热不热``, "hot not hot", as the question that it is."""
    settled = list(terms)
    for index in range(1, len(terms) - 1):
        before, term, after = terms[index - 1 : index + 2]
        is_unspaced = term.tokens[0].kind == "character" and len(term.tokens) == 1
        if is_unspaced and term.has("not") and before.words[-1] == after.words[0]:
            settled[index] = merged([term], "is_it", "question")
    return settled


def _with_ones(terms: list[Term]) -> list[Term]:
    """Tell "the Japan one", which picks, from "Japan ones", which narrows the list."""
    for name, after in pairwise(terms):
        if name.region and after.words == ("ones",):
            return _retagged(terms, after, "only")
        if name.region and after.words == ("one",) and after is terms[-1]:
            return _retagged(terms, after, "pick")
    return terms


def _with_asking_like(terms: list[Term]) -> list[Term]:
    """Tell "what's Oman like?" from "what's like Oman?"."""
    for index, term in enumerate(terms):
        if term.words == ("like",) and any(one.has("what", "how") for one in terms[:index][-7:]):
            after = next((one for one in terms[index + 1 :] if not one.has("filler")), None)
            if not after or after.has("with", "there", "when", "so_far", *CLAUSE_ENDS):
                return [*terms[:index], merged([term], "about"), *terms[index + 1 :]]
    return terms


def _with_verbs_of_places(terms: list[Term]) -> list[Term]:
    """Read "do Venice first" as going there, and "take Milan out" as a removal."""
    settled = list(terms)
    for index, (first, second) in enumerate(pairwise(terms)):
        ends_a_clause = all(one.has("and", *CLAUSE_ENDS) for one in terms[index + 2 : index + 3])
        if first.has("do") and second.places:
            settled[index] = merged([first], "go")
        elif (first.places or first.has("it")) and second.has("out") and ends_a_clause:
            settled[index + 1] = merged([second], "remove")
        elif first.places and second.words == ("short",) and ends_a_clause:
            settled[index + 1] = merged([second], "shorter", "unit.night")
    return settled


def _with_a_reminder(terms: list[Term]) -> list[Term]:
    """Join the halves of ``vergiss Verona nicht``, which asks for the place."""
    for clause in clauses_of(terms):
        verb = next((term for term in clause[:-2] if term.has("forget")), None)
        if verb and clause[-1].has("not") and not clause[-1].has("forget", "interjection"):
            between = clause[clause.index(verb) + 1 : -1]
            if all(term.is_name or term.has("filler", "and", "please") for term in between):
                terms = _retagged(terms, verb, "add", "reminder", "via", "leading.via")
                terms = _retagged(terms, clause[-1], "filler")
    return terms


def _with_an_open_jaw(terms: list[Term]) -> list[Term]:
    """Read ``ローマ着ミラノ発`` and ``飞罗马 从米兰回`` as where a trip begins and ends."""
    named = [index for index, term in enumerate(terms) if term.places]
    if len(named) < 2 or named[-1] == len(terms) - 1:
        return terms
    first, last = named[-2:]
    way_in, way_out = terms[first + 1], terms[last + 1]
    if way_in.has("arrival") and way_out.has("departure"):
        terms = _retagged(terms, way_in, "start", "trailing.start")
    elif (
        first
        and terms[first - 1].has("leading.to")
        and terms[last - 1].has("leading.from")
        and way_out.has("return")
    ):
        terms = _retagged(terms, terms[first - 1], "start", "leading.start")
        terms = _retagged(terms, terms[last - 1], "filler")
    else:
        return terms
    return _retagged(terms, way_out, "end", "trailing.end")


def _with_can_one(terms: list[Term]) -> list[Term]:
    """Tell "can you ski there?" from "can you find a ski resort?"."""
    if len(terms) > 1 and terms[0].has("can_one") and terms[1].values("theme"):
        return _retagged(terms, terms[0], "is_it", "whether")
    return terms


def _retagged(terms: list[Term], old: Term, *tags: str) -> list[Term]:
    return [merged([term], *tags) if term is old else term for term in terms]


def _with_inland_bathing(terms: list[Term]) -> list[Term]:
    """Let "swim" ask for a beach only where no other water is named."""
    if not any(term.has(*_INLAND_WATER) for term in terms):
        return terms
    return [merged([term], "filler") if term.has("bathe") else term for term in terms]


def _with_own_country(terms: list[Term], country: str, gazetteer: Gazetteer) -> list[Term]:
    """Read "domestic" and "abroad" by one's country, unless one is named, as in ``タイ国内``."""
    if any(term.region for term in terms):
        return [merged([term], "filler") if term.has("domestic") else term for term in terms]
    if not (country and any(term.has("domestic", "abroad") for term in terms)):
        return terms
    region = gazetteer.region(country)
    return [
        Term(term.tokens, region=region, roles=frozenset(["not"] * term.has("abroad")))
        if term.has("domestic", "abroad")
        else term
        for term in terms
    ]


def _with_initials(
    terms: list[Term], initials: Mapping[str, str], gazetteer: Gazetteer
) -> list[Term]:
    """Read ``西葡`` as Spain and Portugal. One such character alone is an ordinary word."""
    pieces: list[Term] = []
    for term in terms:
        is_split = term.is_unknown and any(word in initials for word in term.words)
        pieces += [Term((token,)) for token in term.tokens] if is_split else [term]
    read: list[Term] = []
    is_found = False
    for are_initials, group in groupby(pieces, lambda term: "".join(term.words) in initials):
        run = list(group)
        distinct = len({term.words for term in run})
        if are_initials and distinct + any(term.is_unknown for term in run) > 2:
            run = [Term(t.tokens, region=gazetteer.region(initials[t.words[0]])) for t in run]
            is_found = True
        read += run
    return read if is_found else terms

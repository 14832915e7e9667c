"""When, for how long and how: the values that wishes, plans and edits share."""

from datetime import date, timedelta
from statistics import fmean

from bot.chat.understand.build.request import Request
from bot.chat.understand.errors import ReadingErrorCode
from bot.chat.understand.parse.terms import Sentence, Term
from engine.errors import UserError
from engine.trips.trip import Pace, Transport

_NORTHERN_SEASONS = {"spring": 4, "summer": 7, "autumn": 10, "winter": 1}
_SOUTHERN_SEASONS_FROM_LAT = -10
_LONGEST_RANGE_DAYS = 120


def month_of(request: Request) -> int | None:
    """Return the month that is meant. A season is that of where one goes, or else of home."""
    sentence = request.sentence
    is_fleeing = sentence.has("season.winter") or sentence.values("quality")  # "escape the winter"
    terms = [t for t in sentence if not t.plays("not") or (is_fleeing and t.values("season"))]
    terms.sort(key=lambda term: (not term.has("date"), term.plays("instead"), not term.plays("to")))
    for section in ("month", "solar_month", "season", "soon"):
        for value in (value for term in terms for value in term.values(section)):
            if section == "season":
                return (_NORTHERN_SEASONS[value] + 6 * _is_southern(request) - 1) % 12 + 1
            if section == "soon":
                return (request.situation.today + timedelta(int(value))).month
            # Most of Farvardin, the first month of the Iranian year, falls in April.
            return (int(value) + 2) % 12 + 1 if section == "solar_month" else int(value)
    return None


def dates_of(request: Request) -> tuple[date | None, int | None]:
    """Return the first date, and the number of days if a last date is given too."""
    terms, today = request.sentence.terms, request.situation.today
    dated = request.sentence.tagged("date")
    if not dated:
        return None, None
    index = terms.index(dated[0])
    before = [t for t in terms[max(index - 3, 0) : index] if t.has("digits") and t.number <= 31]
    after = [t for t in terms[index + 1 : index + 4] if t.has("digits", "days") and t.number <= 31]
    first = _next_date(dated[0], dated[0].number, today)
    if len(dated) > 1:
        last = _next_date(dated[1], dated[1].number, first)
    elif before and before[-1].number < first.day:  # "3 to 12 May"
        last = first
        first = _next_date(dated[0], before[-1].number, today)
        last = last.replace(year=first.year)
    elif after and after[0].number > first.day and _ends_a_range(after[0]):  # "May 3-12"
        last = _next_date(dated[0], after[0].number, first)
    elif later := [t for t in terms[index + 1 :] if _is_a_later_day(t, first)]:  # "on the 20th"
        last = _next_date(dated[0], later[0].number, first)
    else:
        return first, None
    days = (last - first).days + 1
    return first, days if days <= _LONGEST_RANGE_DAYS else None


def day_in_the_trips_month(request: Request, day: int) -> date:
    """Date a day that is given alone. If the trip has no month, it is the next such day."""
    trip, today = request.situation.trip, request.situation.today
    month = trip.month or (today.month - (day >= today.day)) % 12 + 1
    tags = [f"month.{month}", *([f"year.{trip.first_date.year}"] if trip.first_date else [])]
    return _next_date(Term((), frozenset(tags)), day, today)


def days_of(request: Request) -> int | None:
    """Return the length of the trip. "A week and 3 days" adds up; "5 days, 4 nights" does not."""
    sentence = request.sentence
    if length := dates_of(request)[1]:
        return length
    spans = [term for term in sentence.tagged("days") if not term.plays("not", "instead")]
    if any(term.plays("with") for term in spans):  # "in 3 weeks, for 10 days"
        spans = [term for term in spans if term.plays("with") or not term.plays("in")]
    if spans:
        is_shared_out = len(spans) == len(request.place_terms) + len(request.region_terms) > 1
        is_sum = len(spans) == 2 and spans[0].number % 7 == 0 and spans[1].number < 7
        gap = sentence.terms.index(spans[-1]) - sentence.terms.index(spans[0])
        is_sum = is_sum and not spans[1].plays("in")
        numbers = [term.number for term in spans]
        return int(sum(numbers) if is_shared_out or (is_sum and gap <= 2) else max(numbers))
    nights = sum(term.number for term in sentence.tagged("nights"))
    return int(nights) + 1 if nights else None


def transport_of(sentence: Sentence) -> Transport | None:
    """Return the way of travelling that is wanted, or that is left by one that is not."""
    said = [(Transport(one), t.plays("not")) for t in sentence for one in t.values("transport")]
    wanted = [transport for transport, is_refused in said if not is_refused]
    on_land = [transport for transport in wanted if transport is not Transport.FLIGHT]
    if len(set(on_land)) > 1:
        return Transport.OVERLAND
    if on_land:
        return on_land[0]
    if (Transport.FLIGHT, True) in said:
        return Transport.OVERLAND
    return Transport.TRAIN if (Transport.CAR, True) in said else next(iter(wanted), None)


def pace_of(sentence: Sentence) -> Pace | None:
    """Return the pace that is wanted: "not rushed" is slow."""
    for term in sentence:
        for pace in map(Pace, term.values("pace")):
            opposite = Pace.SLOW if pace is Pace.FAST else Pace.FAST
            return opposite if term.plays("not") else pace
    return None


def _is_a_later_day(term: Term, first: date) -> bool:
    return term.tokens[0].kind == "ordinal" and term.plays("in", "to") and term.number > first.day


def _ends_a_range(term: Term) -> bool:
    return term.has("digits") or (term.plays("to") and term.tokens[-1].kind == "character")


def _next_date(term: Term, day: float, earliest: date) -> date:
    month = int(term.values("month")[0])
    years = [int(year) for year in term.values("year")] or range(earliest.year, earliest.year + 5)
    for year in years:
        try:
            found = date(year, month, int(day))
        except ValueError:
            continue
        if found >= earliest or term.values("year"):
            return found
    raise UserError(ReadingErrorCode.NO_SUCH_DATE)


def _is_southern(request: Request) -> bool:
    wanted = [t for t in request.sentence if t.is_name and not t.plays("not", "home", "like")]
    lats = [term.places[0].lat for term in wanted if term.places]
    for region in filter(None, (term.region for term in wanted)):
        lats += [place.lat for place in request.gazetteer.destinations if region.contains(place)]
    known = request.stops or tuple(filter(None, [request.situation.home]))
    lats = lats or [place.lat for place in known]
    return bool(lats) and fmean(lats) < _SOUTHERN_SEASONS_FROM_LAT

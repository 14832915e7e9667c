"""When each stop of a trip is reached."""

from datetime import date, timedelta

from engine.trips.trip import Trip


def arrival_dates(trip: Trip) -> list[date | None]:
    """Return each stop's first date, if the trip has dates and nights.

    Day trips take the last whole days at their base, so that the city itself comes first. A
    stop in passing is seen on the day of leaving.
    """
    if not (trip.first_date and trip.days):
        return [None] * len(trip.stops)
    dates: list[date | None] = []
    arrived = leaves = trip.first_date
    for position, stop in enumerate(trip.stops):
        if stop.nights or not position or (trip.fixed_end and stop is trip.stops[-1]):
            arrived, leaves = leaves, leaves + timedelta(stop.nights or 0)
            dates.append(arrived)
        else:
            later = [bool(one.nights) or one.in_passing for one in trip.stops[position:]]
            outings_left = [*later, True].index(True)
            dates.append(max(leaves - timedelta(outings_left), arrived))
    return dates

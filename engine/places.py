"""A named place on the map."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """A destination, or any other town that a traveller names.

    ``id`` is stored in tours and photo records, so it never changes between releases.
    """

    id: int
    name: str
    country: str
    country_code: str
    lat: float
    lon: float
    state: str = ""
    population: int = 0
    is_destination: bool = False

    def __hash__(self) -> int:
        """Hash the id alone, since every ranking looks up all the destinations."""
        return self.id

    @property
    def label(self) -> str:
        """The name with its country, as in ``Kyoto, Japan``."""
        return self.name if self.name.endswith(self.country) else f"{self.name}, {self.country}"

    @property
    def full_label(self) -> str:
        """The label with the state too, which tells namesakes apart: ``Paris, Texas, ...``."""
        if self.state in {"", self.name, self.country} or self.name == self.country:
            return self.label
        return f"{self.name}, {self.state}, {self.country}"

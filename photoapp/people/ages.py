"""When people were born, and how old they are in a photo."""

from dataclasses import dataclass
from datetime import date

from photoapp.library.dated import is_dated
from photoapp.library.models import Photo
from photoapp.people.models import Person
from photoapp.web.tags import counted

MONTHS_UNTIL = 24


@dataclass(frozen=True)
class Birth:
    day: date
    is_guess: bool = False

    def turns(self, months: int) -> date:
        """The first day at that age. Where a month is too short, it is the first of the next."""
        years, month = divmod(self.day.month - 1 + months, 12)
        try:
            return date(self.day.year + years, month + 1, self.day.day)
        except ValueError:
            return date(self.day.year + years, month + 2, 1)


def birth_of(person: Person) -> Birth | None:
    """Every age that is shown or searched for starts from here."""
    return Birth(person.born) if person.born else None


def age_in(photo: Photo, person: Person) -> str:
    """Empty unless both the birth and the photo have a date."""
    birth, day = birth_of(person), photo.taken.date()
    if not (birth and is_dated(photo) and day >= birth.day):
        return ""
    if not birth.is_guess:
        return age_on(day, birth.day)
    return f"About {age_on(day, birth.day)}" if day >= birth.turns(MONTHS_UNTIL) else "A baby?"


def age_on(day: date, born: date) -> str:
    """An age as a family says it: days, then weeks, then months, then years."""
    days = (day - born).days
    months = (day.year - born.year) * 12 + day.month - born.month - (day.day < born.day)
    if months >= MONTHS_UNTIL:
        return counted(months // 12, "year")
    if months >= 2:
        return counted(months, "month")
    if days >= 14:
        return counted(days // 7, "week")
    if days > 0:
        return counted(days, "day")
    return "Newborn" if days == 0 else ""

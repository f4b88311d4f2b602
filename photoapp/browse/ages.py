from datetime import date

from photoapp.web.tags import counted

MONTHS_UNTIL = 24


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

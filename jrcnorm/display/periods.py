"""Articles' dates, and the periods that mentions are counted by."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime

NO_PERIOD = -1

_YEAR_FIRST = re.compile(r"(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?!\d)")
_DAY_FIRST = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4})(?!\d)")
_UNIX_TIME = re.compile(r"(\d{9,10})(\d{3})?(\.\d*)?")
_YEARS = range(1800, 2200)
_MOST_DAYS = {"day": 70, "week": 70 * 7, "month": 70 * 31}


def day_of(value: object) -> date | None:
    """03/04/2024 is not read, since it may be in March or in April."""
    written = str(value).strip()
    with suppress(ValueError, OverflowError):
        if match := _YEAR_FIRST.match(written):
            day = date(*map(int, match.groups()))
        elif match := _DAY_FIRST.match(written):
            day = date(*map(int, reversed(match.groups())))
        elif match := _UNIX_TIME.fullmatch(written):
            day = datetime.fromtimestamp(int(match[1]), UTC).date()
        else:
            day = parsedate_to_datetime(written).date()
        return day if day.year in _YEARS else None
    return None


class Periods:
    def __init__(self, days: Iterable[date]) -> None:
        ordered = sorted(days)
        self.unit = "day"
        self.starts: list[date] = []
        if not ordered:
            return
        # A few stray dates, such as 1970-01-01, must not squeeze all the others into one bar.
        stray = len(ordered) // 100
        early, late = ordered[stray], ordered[-1 - stray]
        margin = (late - early) / 2 + timedelta(7)
        usual = [day for day in ordered if early - margin <= day <= late + margin]
        first, self._last = usual[0], usual[-1]
        days_spanned = (self._last - first).days
        self.unit = next((unit for unit, most in _MOST_DAYS.items() if days_spanned < most), "year")
        self.starts = sorted({self._start(first + timedelta(n)) for n in range(days_spanned + 1)})

    def _start(self, day: date) -> date:
        days_in = {"day": 0, "week": day.weekday(), "month": day.day - 1, "year": day.timetuple().tm_yday - 1}
        return day - timedelta(days_in[self.unit])

    def number(self, day: date | None) -> int:
        return bisect_right(self.starts, day) - 1 if day and day <= self._last else NO_PERIOD

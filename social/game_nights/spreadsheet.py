"""A game night's results as CSV."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.spreadsheets import as_text
from social.game_nights.models import Night, PartyEntry
from social.game_nights.standings import standings_of


def result_rows(night: Night) -> Iterator[Sequence[object]]:
    standings = standings_of(night)
    numbers = range(1, len(standings[0].guesses) + 1 if standings else 1)
    entries = PartyEntry.objects.filter(round__night=night).select_related("round", "line")
    times = {(entry.line.seat, entry.round.number): entry.time for entry in entries}
    lost_score = night.level.score(won=False, guesses=0)

    heading = [pgettext("rank", "Place"), _("Name"), _("Score"), _("Seconds"), _("Codes cracked")]
    for number in numbers:
        heading += [
            _("Round %(number)s score") % {"number": number},
            _("Round %(number)s seconds") % {"number": number},
            _("Round %(number)s result") % {"number": number},
        ]
    yield heading
    for each in standings:
        cracked = sum(guesses is not None for guesses in each.guesses)
        line = [each.rank, as_text(each.name), each.score, each.seconds, cracked]
        for number, guesses in zip(numbers, each.guesses, strict=True):
            time = times.get((each.seat, number))
            failure = _("Not cracked") if (each.seat, number) in times else _("Missed")
            line += [
                guesses or lost_score,
                round((night.time_limit if time is None else time).total_seconds(), 3),
                _("Cracked") if guesses else failure,
            ]
        yield line

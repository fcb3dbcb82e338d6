"""What pages say of each kind of leaderboard."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from common.text import Text
from leaderboards.models import Kind


@dataclass(frozen=True)
class Description:
    kind: Kind
    art: str
    measure: Text
    about: Text
    rule: Text
    route: str = "daily"
    """The name of the page on which a place is earned."""


DESCRIPTIONS: dict[str, Description] = {
    each.kind: each
    for each in [
        Description(
            Kind.DAILY,
            ".4. 242 222",
            _("Guesses"),
            _("Who cracked today’s code in the fewest guesses."),
            _(
                "Fewest guesses, then time. The table of everyone is on trust: nothing stops a"
                " peek in a private window."
            ),
        ),
        Description(
            Kind.WEEK,
            "1234 56--",
            _("Total"),
            _("Seven daily codes, added up."),
            _(
                "The week’s daily scores added up, lowest first. A day not played counts 11, and"
                " so does today until you play it. A week begins on Monday, India time."
            ),
        ),
        Description(
            Kind.STREAK,
            "6666 6666 66--",
            _("Days"),
            _("The longest runs of daily codes."),
            _("Daily codes cracked on days in a row."),
        ),
        Description(
            Kind.BEST,
            "5",
            _("Points"),
            _("The most points in one Unlimited round."),
            _(
                "Each member’s most points in one Unlimited round, first-guess wins aside. A"
                " week begins on Monday, India time."
            ),
            "unlimited",
        ),
        Description(
            Kind.FORM,
            "..1 .11 111",
            _("Points"),
            _("Who is playing well lately."),
            _(
                "Average points over the last 20 Unlimited rounds within 30 days. It takes 10"
                " rounds to appear."
            ),
            "unlimited",
        ),
        Description(
            Kind.ACCURACY,
            ".2. 212 .2.",
            _("Extra guesses"),
            _("Who plays nearest to perfect, luck aside."),
            _(
                "Guesses a round beyond perfect play, over the last 20 Easy rounds of the daily"
                " and Unlimited. It takes 10 rounds to appear. No round counts more than 5, and"
                " one that was lost, given up or played with the coach counts 5."
            ),
            "unlimited",
        ),
        Description(
            Kind.RATING,
            "..2 .2. 2..",
            _("Rating"),
            _("The strongest in quick races."),
            _(
                "Members with 20 rated races who have raced within 30 days. A race is mostly"
                " luck, so ratings less than 100 apart say little."
            ),
            "quick_race",
        ),
    ]
}

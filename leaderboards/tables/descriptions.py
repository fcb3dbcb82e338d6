"""What pages say of each kind of leaderboard."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from common.text import Text
from leaderboards.models import Kind


@dataclass(frozen=True)
class Description:
    kind: Kind
    title: Text
    measure: Text
    rule: Text
    route: str = "daily"
    """The name of the page on which a place is earned."""


DESCRIPTIONS: dict[str, Description] = {
    each.kind: each
    for each in [
        Description(
            Kind.WEEK,
            _("Week"),
            _("Guesses"),
            _("The fewest guesses at this week’s daily codes. A day without a win counts 11."),
        ),
        Description(Kind.DAILY, _("Daily"), _("Guesses"), _("The fewest guesses, then the time.")),
        Description(
            Kind.STREAK, _("Streak"), _("Days"), _("Daily codes cracked on days in a row.")
        ),
        Description(
            Kind.BEST,
            _("Most points"),
            _("Points"),
            _("The most points in one Unlimited round. A win at the first guess is left out."),
            "unlimited",
        ),
        Description(
            Kind.FORM,
            _("Points lately"),
            _("Points"),
            _("Points a round, in each player’s last 20 Unlimited rounds of the past 30 days."),
            "unlimited",
        ),
        Description(
            Kind.ACCURACY,
            _("Extra guesses"),
            _("Extra guesses"),
            _(
                "The guesses a round that better choices would have saved, in the last 20 Easy"
                " rounds. A round that is lost or coached counts 5."
            ),
            "unlimited",
        ),
        Description(
            Kind.RATING,
            _("Rating"),
            _("Rating"),
            _("The strongest in quick races. It takes 20 races, and one in the past 30 days."),
            "quick_race",
        ),
    ]
}

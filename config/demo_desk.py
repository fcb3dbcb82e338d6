"""Gives the demo's moderators something to judge: pestering in a room, and an appeal."""

from accounts.models import FOR_GOOD, Player, User
from games import days
from moderation.contacts.models import Contact
from moderation.reports import appeals
from moderation.reports.models import Report

ROOM = "Shared board DEMO"
PESTERING = [
    (ROOM, Contact.Kind.REACTION, "😅", 46),
    (ROOM, Contact.Kind.PHRASE, "does_not_fit", 19),
    (ROOM, Contact.Kind.INVITATION, "", 6),
    ("", Contact.Kind.REQUEST, "", 4),
]
FEWEST_MEMBERS = 12


def add(players: list[Player]) -> None:
    harassment = Report.objects.filter(
        reason=Report.Reason.HARASSMENT, target__player__in=players
    ).first()
    if harassment and harassment.target and harassment.reporter:
        pair = {"sender": harassment.target.player, "receiver": harassment.reporter.player}
        Contact.objects.bulk_create(
            Contact(day=days.today(), room=room, kind=kind, what=what, times=times, **pair)
            for room, kind, what, times in PESTERING
        )
    if len(players) >= FEWEST_MEMBERS and (user := players[-1].user):
        suspension = {"suspended_until": FOR_GOOD, "suspension_reason": "Pestering another player."}
        User.objects.filter(pk=user.pk).update(**suspension)
        appeals.appeal(user, Report.Plea.SORRY)

from typing import Literal

from django.http import HttpRequest
from ninja import Router

from accounts import members
from accounts.players import require_member
from common.answers import answers
from moderation.reports import service as reports
from social.schemas import NameIn

router = Router(tags=["friends"])


class ReportIn(NameIn):
    reason: Literal["name", "cheating", "harassment"]


@router.post("/reports", response=answers(ReportIn))
def report(request: HttpRequest, body: ReportIn) -> ReportIn:
    reports.report(require_member(request), members.find_member(body.username), body.reason)
    return body

"""A class's page, and the teacher's pages behind it."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_POST, require_safe

from accounts import access, members, notices
from accounts.models import Club, Membership
from accounts.models.clubs import LEADERS
from accounts.players import member
from accounts.preferences import language_choice
from common import links
from common.errors import Conflict, Malformed, NotFound, Refusal
from common.spreadsheets import as_text, csv_download
from games import days
from games.boards.history import history_of, latest_rounds
from games.lessons.course import BY_SLUG, FOR_SLIP, LESSONS
from games.puzzles.generator import GRADES
from games.review.views import review_page
from games.stats.summary import daily_result
from social.classes import class_lists, progress, pupil_views, pupils, sign_in, work
from social.classes.forms import LEVELS, WorkForm
from social.classes.models import DeviceCode
from social.clubs import pages
from social.clubs.views import page_with_form, refusal_page

WORK_IN_THE_GRID = 6
ROUNDS_SHOWN = 30


def _teacher(request: HttpRequest, club_id: UUID) -> Membership:
    return pupils.teacher_in(club_id, member(request))


@require_safe
def class_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    own = access.membership_in(club_id, member(request))
    if not own.club.is_class:
        return redirect(own.club)
    if refused := refusal_page(request, own):
        return refused
    page = pages.page_for(own, all_nights="nights" in request.GET)
    if not own.leads:
        notices.looked_at(own.user.player, request.path)
        return render(request, "social/classes/for_pupil.html", page)
    everyone = pupils.pupils_of(own.club)
    assignments = list(own.club.assignments.order_by("-created_at", "pk")[:WORK_IN_THE_GRID])
    grid = list(zip(everyone, progress.progress_in(assignments, everyone), strict=True))
    columns = [
        (each, progress.title_of(each), sum(row[place].state == "done" for _pupil, row in grid))
        for place, each in enumerate(assignments)
    ]
    slip = progress.commonest_slip(everyone)
    found = {
        "grid": grid,
        "columns": columns,
        "stuck": [(pupil, cell) for pupil, row in grid for cell in row if cell.state == "stuck"],
        "locked": [pupil for pupil in everyone if pupil.card.is_locked],
        "slip": slip,
        "slip_lesson": slip and BY_SLUG[FOR_SLIP[slip[0]]],
    }
    return render(request, "social/classes/for_teacher.html", page | found)


@require_safe
def spreadsheet(request: HttpRequest, club_id: UUID) -> HttpResponse:
    return csv_download(f"class-{days.today()}.csv", _all_work(_teacher(request, club_id).club))


def _all_work(club: Club) -> Iterator[list[str]]:
    everyone, assignments = pupils.pupils_of(club), list(club.assignments.all())
    yield [_("Name"), *(f"{each.due} {progress.title_of(each)}" for each in assignments)]
    for pupil, row in zip(everyone, progress.progress_in(assignments, everyone), strict=True):
        yield [as_text(pupil.pupil_name), *(cell.in_words for cell in row)]


@page_with_form
@sensitive_post_parameters()
@sensitive_variables()
def add_pupils(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """The form is sent twice: for the preview, and then to add the pupils."""
    own, form, status = _teacher(request, club_id), request.POST, 200
    context: dict[str, Any] = {"club": own.club, "pasted": form.get("names", "")}
    if request.method == "POST":
        chosen = [
            int(each) for each in form.getlist("columns") if each.isdecimal() and len(each) < 4
        ]
        found = class_lists.read(context["pasted"], chosen)
        try:
            pupils.check_names(found.names)
            if "add" in form and not found.is_unclear:
                language = language_choice(str(get_language()))
                added = pupils.add(club_id, own.user, found.names, language)
                query = {"pupil": [pupil.pk for pupil in added]}
                return redirect(reverse("class_cards", args=[club_id], query=query))
            known = {pupil.pupil_name.casefold() for pupil in pupils.pupils_of(own.club)}
            context |= {
                "found": found,
                "checked": [(name, name.casefold() in known) for name in found.names],
                "samples": list(zip(*found.table[:3], strict=True)),
            }
        except Refusal as refusal:
            context["problem"], status = refusal.message, refusal.status
    return render(request, "social/classes/add_pupils.html", context, status=status)


@require_safe
def cards(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club, asked = _teacher(request, club_id).club, request.GET.getlist("pupil")
    door = reverse("class_door")
    # The code follows a #, so a scanned card puts it in no log.
    found = [
        (pupil, links.to_pass_on(request, f"{door}#{pupil.card.code}")["qr"])
        for pupil in pupils.pupils_of(club)
        if not asked or str(pupil.pk) in asked
    ]
    return render(request, "social/classes/cards.html", {"club": club, "cards": found})


@page_with_form
def devices(request: HttpRequest, club_id: UUID) -> HttpResponse:
    own, action = _teacher(request, club_id), request.POST.get("action")
    if action == "this":
        response = pupil_views.sign_out(request, reverse("class_door", query={"class": club_id}))
        sign_in.mark_device(request, response, own)
        return response
    if action == "forget":
        sign_in.forget_devices(club_id, own.user)
        messages.success(request, _("No device shows this class’s names any more."))
    elif action == "code":
        sign_in.device_code_for(club_id, own.user)
    if request.method == "POST":
        return redirect("class_devices", club_id)
    context: dict[str, Any] = {"club": own.club}
    if code := DeviceCode.objects.filter(teacher=own, expires_at__gt=timezone.now()).first():
        context |= {
            "code": code,
            **links.to_pass_on(request, f"{reverse('class_door')}#{code.code}"),
        }
    return render(request, "social/classes/devices.html", context)


@page_with_form
def set_work(request: HttpRequest, club_id: UUID) -> HttpResponse:
    own, form = _teacher(request, club_id), WorkForm(request.POST)
    if removed := links.id_in(request.POST.get("remove", "")):
        work.remove(club_id, own.user, removed)
        return redirect("class_work", club_id)
    if request.method == "POST" and form.is_valid():
        work.set_work(club_id, own.user, **form.cleaned_data)
        messages.success(request, _("It is set. Your pupils see it first when they sign in."))
        return redirect(own.club)
    assignments = own.club.assignments.reverse()
    context = {
        "club": own.club,
        "errors": form.errors if request.method == "POST" else {},
        "sent": request.POST,
        "ticked": request.POST.getlist("lessons") or request.GET.getlist("lesson"),
        "today": days.today(),
        "next_week": days.today() + 7 * days.DAY,
        "lessons": LESSONS,
        "grades": GRADES,
        "levels": LEVELS,
        "assignments": [(each, progress.title_of(each)) for each in assignments],
    }
    status = Malformed.status if context["errors"] else 200
    return render(request, "social/classes/set_work.html", context, status=status)


@require_POST
def change_class(request: HttpRequest, club_id: UUID) -> HttpResponse:
    own = _teacher(request, club_id)
    if name := request.POST.get("teacher"):
        pupils.add_teacher(club_id, own.user, members.find_member(name))
    else:
        pupils.set_ranking(club_id, own.user, is_on=request.POST.get("ranking") == "on")
    return redirect("club_members", club_id)


@page_with_form
@sensitive_post_parameters()
def pupil(request: HttpRequest, club_id: UUID, pupil_id: int) -> HttpResponse:
    own = _teacher(request, club_id)
    found = pupils.find(club_id, pupil_id)
    if request.method == "POST":
        try:
            return redirect(_change_pupil(request, own, pupil_id))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)
    taught = Club.objects.filter(memberships__user=own.user, memberships__role__in=LEADERS)
    context = {
        "club": own.club,
        "pupil": found,
        "boards": [each for each in latest_rounds(found.player, ROUNDS_SHOWN) if each.is_over],
        "other_classes": taught.filter(kind=Club.Kind.CLASS, closed=False).exclude(pk=club_id),
        "zone": days.ZONE,
    }
    return render(request, "social/classes/pupil.html", context)


def _change_pupil(request: HttpRequest, own: Membership, pupil_id: int) -> str:
    """Returns the page to show next."""
    form, which = request.POST, (own.club_id, own.user, pupil_id)
    match form.get("action"):
        case "rename":
            pupils.rename(*which, form.get("name", ""))
        case "hand-over" | "keep" as action:
            pupils.hand_over(*which, allowed=action == "hand-over")
        case "new-card":
            pupils.new_card(*which)
            return reverse("class_cards", args=[own.club_id], query={"pupil": pupil_id})
        case "unlock":
            pupils.unlock(*which)
            return own.club.get_absolute_url()
        case "move" if to := links.id_in(form.get("to", "")):
            pupils.move(*which, to)
            return reverse("class", args=[to])
        case "delete":
            pupils.delete(*which)
            return own.club.get_absolute_url()
        case _:
            raise Malformed(_("That is not something you can do to a player."))
    return request.path


@require_safe
def review(request: HttpRequest, club_id: UUID, pupil_id: int, board_id: UUID) -> HttpResponse:
    own = _teacher(request, club_id)
    found = pupils.find(club_id, pupil_id)
    if not (board := history_of(found.player).filter(pk=board_id).first()):
        raise NotFound(_("You have no such board."))
    # A daily's rows give its code away, and the teacher may still play it.
    is_live = board.date and board.date >= days.oldest_open_date()
    if board.date and is_live and not daily_result(own.user.player, board.date):
        raise Conflict(_("Play today’s code yourself first, or look again tomorrow."), "in_play")
    return review_page(request, board, found.pupil_name, poll_url=request.path)

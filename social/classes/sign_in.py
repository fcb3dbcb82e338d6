"""How pupils sign in: by their card anywhere, or by name and pictures on a class's device."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.contrib import auth
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, Membership, User
from accounts.models.clubs import LEADERS
from common import browsers
from common.errors import NotAllowed, NotFound
from common.rate_limits import RateLimit, address_of
from social.classes import pupils
from social.classes.models import DEVICE_CODE_LENGTH, Card, DeviceCode
from social.rooms.models import short_code

# A school shares one address. A card's code has 45 bits, so at this rate one address would need
# 20 years to find any of 10,000 pupils.
CODE_TRIES = RateLimit("card-codes", 600, timedelta(minutes=1))
DEVICE_CODE_LASTS = timedelta(minutes=15)
# A pupil who walks away from a class's device is signed out after this.
SESSION_LASTS = timedelta(hours=2)
DEVICE_COOKIE = "class_device"
MOST_CLASSES_A_DEVICE = 12


def spend_a_try(request: HttpRequest) -> None:
    CODE_TRIES.spend(address_of(request))


def by_card(request: HttpRequest, code: str) -> User:
    card = Card.objects.filter(code=code, user__is_active=True).select_related("user").first()
    if card is None:
        raise NotFound(_("That is not the code on a card. Look again, or ask your teacher."))
    return _sign_in(request, card.user)


def by_pictures(request: HttpRequest, club: Club, pupil_id: int, pictures: str) -> User:
    with transaction.atomic():
        pupil = pupils.find(club.pk, pupil_id)
        card = Card.objects.select_for_update().get(user=pupil)
        was_locked, is_right = card.is_locked, constant_time_compare(pictures, card.pictures)
        if not was_locked:
            card.wrong_tries = 0 if is_right else card.wrong_tries + 1
            card.save(update_fields=["wrong_tries"])
    if card.is_locked:
        raise NotAllowed(_("Your pictures are locked. Ask your teacher."), "locked")
    if not is_right:
        raise NotAllowed(_("Not those pictures. Try again."), "wrong_pictures")
    return _sign_in(request, pupil)


def _sign_in(request: HttpRequest, pupil: User) -> User:
    if request.user.is_authenticated:
        auth.logout(request)
    auth.login(request, pupil, settings.AUTHENTICATION_BACKENDS[0])
    if classes_on(request):
        request.session.set_expiry(timezone.now() + SESSION_LASTS)
    return pupil


def device_code_for(club_id: UUID, teacher: User | None) -> DeviceCode:
    with pupils.teaching(club_id, teacher) as own:
        fresh = {
            "code": short_code(DEVICE_CODE_LENGTH),
            "expires_at": timezone.now() + DEVICE_CODE_LASTS,
        }
        return DeviceCode.objects.update_or_create(teacher=own, defaults=fresh)[0]


def teacher_behind(device_code: str) -> Membership:
    valid = DeviceCode.objects.filter(code=device_code, expires_at__gt=timezone.now())
    if found := valid.select_related("teacher__club").first():
        return found.teacher
    raise NotFound(
        _("That code is wrong, or its 15 minutes are over. Ask the teacher for another.")
    )


def forget_devices(club_id: UUID, teacher: User | None) -> None:
    with pupils.teaching(club_id, teacher):
        Club.objects.filter(pk=club_id).update(devices_since=timezone.now())
        DeviceCode.objects.filter(teacher__club=club_id).delete()


def _marks_on(request: HttpRequest) -> dict[str, str]:
    """For each teacher's membership that marked this device, its class's `devices_since` then."""
    try:
        return dict(signing.loads(request.COOKIES.get(DEVICE_COOKIE, ""), salt=DEVICE_COOKIE))
    except signing.BadSignature:
        return {}


def _valid_marks(request: HttpRequest) -> list[Membership]:
    """A mark ends when its teacher leaves the class, or the class forgets its devices."""
    marks = _marks_on(request)
    teachers = Membership.objects.filter(pk__in=marks, role__in=LEADERS, club__closed=False)
    return [
        teacher
        for teacher in teachers.select_related("club")
        if marks[str(teacher.pk)] == teacher.club.devices_since.isoformat()
    ]


def classes_on(request: HttpRequest) -> list[Club]:
    """The classes whose device this is."""
    return list(dict.fromkeys(teacher.club for teacher in _valid_marks(request)))


def mark_device(request: HttpRequest, response: HttpResponse, *teachers: Membership) -> None:
    """Adds these teachers' classes to the device's cookie, and renews it."""
    kept = [*_valid_marks(request), *teachers][-MOST_CLASSES_A_DEVICE:]
    if marks := {str(each.pk): each.club.devices_since.isoformat() for each in kept}:
        browsers.keep(response, DEVICE_COOKIE, signing.dumps(marks, salt=DEVICE_COOKIE))
    elif DEVICE_COOKIE in request.COOKIES:
        response.delete_cookie(DEVICE_COOKIE, samesite="Lax")

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import notices, players
from accounts.factors import rules as factors
from accounts.membership import service as membership
from accounts.signin.forms import DeleteAccountForm
from common.redirects import go_back


@require_POST
@login_required
def merge(request: HttpRequest) -> HttpResponse:
    if request.POST.get("answer") != "add":
        request.session[players.MERGE_DECLINED_KEY] = True
        messages.info(request, _("Kept apart. You can still add them from Settings."))
    elif guest := players.device_guest(request):
        membership.merge(guest, players.ensure_player(request))
        messages.success(request, _("This device’s rounds are now in your account."))
    return go_back(request, "/")


@sensitive_post_parameters()
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = players.require_member(request)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    can_prove = user.has_usable_password() or factors.fresh_proof(request, user)
    if not (can_prove and form.is_valid()):
        return render(request, "accounts/delete.html", {"form": form, "can_prove": can_prove})
    membership.delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("/")


@require_POST
def dismiss_notices(request: HttpRequest, up_to: int) -> HttpResponse:
    notices.dismiss_notices(players.member(request) or players.device_guest(request), up_to)
    return go_back(request, "/")

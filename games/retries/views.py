from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player
from games.retries import service as retries


@require_POST
def try_again(request: HttpRequest, board_id: UUID, turn: int) -> HttpResponse:
    return redirect("retry", retries.start(board_id, current_player(request), turn).pk)


@require_safe
def retry(request: HttpRequest, board_id: UUID) -> HttpResponse:
    table = retries.table(board_id, current_player(request))
    context = {"table": table, "state": table.model_dump(mode="json")}
    return render(request, "games/retries/retry.html", context)

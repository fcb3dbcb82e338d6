from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from config.export import export


@require_safe
def download_data(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="code-breaker.json"'}
    return JsonResponse(export(request), json_dumps_params={"indent": 1}, headers=headers)


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/icon-180.png"))


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse("User-agent: *\nDisallow: /api/\n", content_type="text/plain")

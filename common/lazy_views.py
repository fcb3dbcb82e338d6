from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string


def on_first_use(path: str) -> Callable[..., HttpResponse]:
    """A view whose libraries take no memory in a process until somebody opens it."""

    def view(request: HttpRequest, **kwargs: Any) -> Any:
        found = import_string(path)
        return (found.as_view() if hasattr(found, "as_view") else found)(request, **kwargs)

    return view

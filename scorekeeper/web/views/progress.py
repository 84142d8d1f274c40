"""How a long request from this device is going."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from scorekeeper import jobs


@require_safe
def of_request(request: HttpRequest) -> JsonResponse:
    """Empty if there is none to that path."""
    return JsonResponse(jobs.progress_of(jobs.name_of(request.COOKIES, request.GET.get("of", ""))))

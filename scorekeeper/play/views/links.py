"""Links and rights: what each allows, taking one up, and taking one away."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.formats.names import isolated
from scorekeeper.play import signals
from scorekeeper.play.devices import introduce, writer_of
from scorekeeper.play.forms.links import DeviceForm, PastedLinkForm
from scorekeeper.play.opening import open_match, open_table
from scorekeeper.play.views.common import get_or_post, posted, render_form
from scorekeeper.play.views.share import Link
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import Change, Table
from scorekeeper.tables.writes import rights

DEVICES_ON_A_PAGE = 50
REPLACED = {
    "table": gettext_lazy("The group link is replaced. The old one has stopped working."),
    "scorer": gettext_lazy("The scorer link is replaced. The old one has stopped working."),
    "owner": gettext_lazy("The owner link is replaced. The old one has stopped working."),
}


@never_cache  # Or Back would show a link that has been replaced.
@require_safe
def page(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    origin = origin_of(request)
    context = {
        "table": table,
        "access": access,
        "table_link": Link("group", origin + table.get_absolute_url()),
    }
    if access.is_scorer:
        context["scorer_link"] = Link("scorer", origin + reverse("join", args=[table.scorer_token]))
    if access.is_owner:
        context["owner_link"] = Link("owner", origin + reverse("own", args=[table.owner_token]))
        grants = table.grants.filter(is_withdrawn=False).annotate(last=Max("changes__at")).order_by("pk")
        context["page"] = Paginator(grants, DEVICES_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "play/table/links.html", context)


@get_or_post
def join(request: HttpRequest, token: str) -> HttpResponse:
    return _take_up(request, open_table(request, token, by="scorer_token")[0], token)


@get_or_post
def own(request: HttpRequest, token: str) -> HttpResponse:
    return _take_up(request, open_table(request, token, by="owner_token")[0], token)


def _take_up(request: HttpRequest, table: Table, token: str) -> HttpResponse:
    """A GET grants nothing, since chat apps fetch every link that they are sent."""
    introduce(request)
    form = DeviceForm(posted(request))
    if form.is_valid():
        rights.join(table, writer_of(request), token, form.cleaned_data["label"])
        return redirect(table.current_url())
    context = {"name": table.name, "current": table.current_match(), "as_owner": token == table.owner_token}
    return render_form(request, "play/table/join.html", {**context, "form": form})


@require_POST
def replace_table_link(request: HttpRequest, link: str, which: str) -> HttpResponse:
    table = open_table(request, link, Role.OWNER)[0]
    # Sent by the old link, it is a second tap, or the page that Back brought back.
    if which != "table" or link == table.link:
        rights.replace_table_link(table, writer_of(request), which)
    messages.success(request, REPLACED[which])
    return redirect("links", table.link)


@require_POST
def replace_match_link(request: HttpRequest, link: str) -> HttpResponse:
    stored = open_match(request, link, Role.OWNER)[0]
    if link == stored.link:
        rights.replace_match_link(stored, writer_of(request))
    messages.success(request, _("This match's link is replaced. The old one has stopped working."))
    return redirect("share", stored.link)


@get_or_post
def name_device(request: HttpRequest, link: str, grant_id: int) -> HttpResponse:
    table, access = open_table(request, link, Role.SCORER)
    if grant_id != access.grant_id:
        access.require(Role.OWNER)
    grant = get_object_or_404(table.grants, pk=grant_id)
    form = DeviceForm(posted(request), initial={"label": grant.name})
    form.fields["label"].required = True
    if form.is_valid():
        rights.name_device(grant, writer_of(request), form.cleaned_data["label"])
        return redirect(reverse("links", args=[link]) + "#devices")
    return render_form(request, "play/table/name_device.html", {"table": table, "form": form})


@get_or_post
def withdraw(request: HttpRequest, link: str, grant_id: int) -> HttpResponse:
    table = open_table(request, link, Role.OWNER)[0]
    grant = get_object_or_404(table.grants, pk=grant_id)
    if request.method != "POST":
        last = grant.changes.exclude(kind=Change.Kind.NOTHING).order_by("pk").last()
        context = {"table": table, "grant": grant, "last": last}
        context |= signals.context_for("withdraw", request=request, grant=grant)
        return render(request, "play/table/withdraw.html", context)
    rights.withdraw(table, writer_of(request), grant_id)
    words = _("%(name)s no longer keeps score, and the links that let it are replaced.")
    messages.success(request, words % {"name": isolated(grant.name)})
    return redirect("links", link)


@require_POST
def owner_link_kept(request: HttpRequest, link: str) -> HttpResponse:
    table = open_table(request, link, Role.OWNER)[0]
    rights.note_owner_prompted(table, writer_of(request))
    if "show" in request.POST:
        return redirect(reverse("links", args=[link]) + "?owner#owner")
    return redirect(table)


@get_or_post
def open_link(request: HttpRequest) -> HttpResponse:
    form = PastedLinkForm(posted(request))
    if form.is_valid():
        return redirect(form.cleaned_data["link"])
    return render_form(request, "play/open_link.html", {"pasted": form})

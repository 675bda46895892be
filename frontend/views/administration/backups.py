"""The pages on which an administrator downloads and restores backups."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.messages.storage import default_storage
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.forms.account import CurrentPasswordForm
from frontend.forms.backups import BackupFileForm
from frontend.views.administration.base import administration_page
from frontend.views.base import PageContext
from frontend.views.password_checks import limit_attempts
from gameplay.circuit_breaker import redis_breaker
from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from tournaments.accounts.permissions import Forbidden, require_user
from tournaments.exchange.backup import automatic, in_service, keys, stored
from tournaments.exchange.backup.progress import Report, Step
from tournaments.exchange.backup.stored import Kind, StoredBackup
from tournaments.runtime.network import is_this_computer
from tournaments.runtime.pools import health_check, slow

KINDS = {
    Kind.DAILY: gettext_lazy("Daily"),
    Kind.AFTER_EVENT: gettext_lazy("After an event"),
    Kind.BEFORE_RESTORE: gettext_lazy("Before a restore"),
    Kind.BEFORE_UPGRADE: gettext_lazy("Before an update"),
}
STEPS: dict[str, object] = {
    Step.CHECKING: gettext_lazy("Checking the backup…"),
    Step.SAVING: gettext_lazy("Making a backup of what is here…"),
    Step.RESTORING: gettext_lazy("Restoring…"),
}
PROGRESS_SECONDS = 600


@administration_page
def backups(context: PageContext) -> HttpResponse:
    return context.render(
        "administration/backups.html",
        form=CurrentPasswordForm(None, require_user(context.actor)),
        backups=[(backup, KINDS[backup.kind]) for backup in stored.newest_first()],
        automatic=settings.AUTOMATIC_BACKUPS,
        kept={"daily": automatic.KEPT[Kind.DAILY], "events": automatic.KEPT[Kind.AFTER_EVENT]},
        failure=automatic.failure(),
        holds_key=bool(keys.generated()),
        no_restore=_why_no_restore(context.request),
    )


@slow
@administration_page
def download(context: PageContext) -> HttpResponse:
    backup, form = _chosen(context), _form(context, CurrentPasswordForm)
    if form.is_valid():
        with _attempt(context, form) as report:
            content = in_service.download(context.actor, backup.path if backup else None, report)
            made = backup.made if backup else timezone.localtime()
            disposition = content_disposition_header(True, f"crazy-bullets-{made:%Y-%m-%d-%H%M}.backup") or ""
            return HttpResponse(content, "application/octet-stream", headers={"Content-Disposition": disposition})
    return context.render("administration/backup-download.html", form=form, backup=backup)


@slow
@administration_page
def restore(context: PageContext) -> HttpResponse:
    _require_restore_allowed(context.request)
    backup = _chosen(context)
    form = _form(context, CurrentPasswordForm if backup else BackupFileForm)
    if form.is_valid():
        with _attempt(context, form) as report:
            chunks = _chunks_of(backup.path) if backup else form.cleaned_data["file"].chunks()
            _sign_in_again(context.request, in_service.restore(context.actor, chunks, report))
            return redirect("backups")
    return context.render("administration/backup-restore.html", form=form, backup=backup)


@health_check
@never_cache
@require_safe
def progress(request: HttpRequest) -> JsonResponse:
    """Say how far the form with this random key has come. It asks nobody to sign in, which would need the database."""
    step, done = redis_breaker.attempt(lambda: cache.get(_progress_key(request.GET.get("once", "")))) or ("", 0)
    return JsonResponse({"text": STEPS.get(step, ""), "done": done, "ended": step == "ended"})


def _require_restore_allowed(request: HttpRequest) -> None:
    in_service.require_one_process()
    if not is_this_computer(request):
        raise Forbidden("not_this_computer", _("A backup can be restored only on the computer that runs the service."))


def _why_no_restore(request: HttpRequest) -> str | None:
    try:
        _require_restore_allowed(request)
    except Forbidden as refusal:
        return explain(refusal)
    return None


def _chosen(context: PageContext) -> StoredBackup | None:
    if "name" not in context.request.GET:
        return None
    if backup := stored.named(context.request.GET["name"]):
        return backup
    raise Http404


def _form(context: PageContext, form_class: type[CurrentPasswordForm]) -> CurrentPasswordForm:
    limit_attempts(context.request)
    return form_class(context.posted, require_user(context.actor), context.request.FILES)


@contextmanager
def _attempt(context: PageContext, form: CurrentPasswordForm) -> Iterator[Report]:
    """Yield a `Report` that `progress` can read. A refusal in the block becomes an error of the form."""
    key = _progress_key(context.posted.get("once", ""))

    def report(step: str, done: float) -> None:
        redis_breaker.attempt(lambda: cache.set(key, (step, done), PROGRESS_SECONDS))

    try:
        yield report
    except Refusal as refusal:
        form.add_error(None, explain(refusal))
    finally:
        report("ended", 1)


def _progress_key(form_key: str) -> str:
    return f"backup-progress:{form_key[:32].encode().hex()}"


def _chunks_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(2**20):
            yield chunk


def _sign_in_again(request: HttpRequest, outcome: in_service.Outcome) -> None:
    """Sign the administrator in to the restored data, and tell them how it went.

    The session and the messages that this request came with belong to the old database and the old secret key.
    """
    request.session = type(request.session)()
    request._messages = default_storage(request)  # type: ignore[attr-defined]
    auth.login(request, outcome.administrator)
    made = date_format(timezone.localtime(outcome.made), "j E Y, H:i")
    messages.success(
        request, _("Restored the backup of %(made)s. What was here is in the list below.") % {"made": made}
    )
    if not outcome.same_key:
        warning = _(
            "The backup was made with another SECRET_KEY. Set that one, or everybody must sign in or open their link "
            "again, and links to calendars and for claiming a record must be shared anew."
        )
        messages.warning(request, warning)

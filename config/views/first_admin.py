"""The link that creates the first admin, so that there is no default password and no mail."""

from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from recommender.admin.wikipedia import WikipediaForm
from recommender.models import WikipediaSettings

LINK_LIFETIME = timedelta(days=1)


def link_path() -> str | None:
    """Return the path of a fresh link, or None once there is an admin."""
    if _admin_exists():
        return None
    return reverse("first-admin", args=[TimestampSigner(salt=__name__).sign("admin")])


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not _is_live(token):
        return _expired(request)
    sent = request.POST if request.method == "POST" else None
    form: UserCreationForm[User] = UserCreationForm(sent)
    wikipedia = WikipediaForm(sent, instance=WikipediaSettings.current())
    if not (form.is_valid() and wikipedia.is_valid()):
        return render(request, "setup/first_admin.html", {"form": form, "wikipedia": wikipedia})
    admin = form.save(commit=False)
    if not _claim(admin, wikipedia):
        return _expired(request)
    login(request, admin, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("admin:index")


def _is_live(token: str) -> bool:
    try:
        TimestampSigner(salt=__name__).unsign(token, max_age=LINK_LIFETIME)
    except BadSignature:
        return False
    return not _admin_exists()


@transaction.atomic
def _claim(admin: User, wikipedia: WikipediaForm) -> bool:
    # SQLite queues writers by itself; other databases queue on this row, which always exists.
    ContentType.objects.select_for_update().get(app_label="auth", model="user")
    if _admin_exists():
        return False
    admin.is_staff = admin.is_superuser = True
    admin.save()
    wikipedia.apply()
    return True


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _expired(request: HttpRequest) -> HttpResponse:
    return render(request, "setup/expired.html", status=404)

"""Connecting a Jellyfin or Plex server, and saying which groups may use it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.text import Truncator
from django.utils.timesince import timesince
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from httpx import URL, InvalidURL

from groups.actions import libraries
from groups.models import Group
from recommender.catalogue.media import media_catalogues
from recommender.libraries.connecting import connect
from recommender.libraries.servers import ServerError
from recommender.models import Library
from recommender.models.libraries import lock

SECONDS_BETWEEN_LOOKS = 2


class GroupsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Group) -> str:
        """Anyone can call a group anything, so its members and age are shown too."""
        names = ", ".join(member.name for member in obj.members.all() if not member.removed)
        label = f"{obj} ({Truncator(names).chars(60)}; {obj.created:%Y-%m-%d %H:%M})"
        return f"{label}: {_('now on %s') % obj.library}" if obj.library else label


class LibraryForm(forms.ModelForm):  # type: ignore[type-arg]
    token = forms.CharField(
        label=_("Token"),
        required=False,
        validators=[RegexValidator(r"\A[A-Za-z0-9._-]+\Z", _("Paste the token alone."))],
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text=_("Jellyfin’s API key, or Plex’s X-Plex-Token. It is never shown again."),
    )
    libraries = forms.MultipleChoiceField(
        label=_("Libraries"), required=False, widget=forms.CheckboxSelectMultiple
    )
    allowed = GroupsField(
        Group.objects.filter(is_demo=False)
        .prefetch_related("members", "library")
        .order_by("-last_active"),
        label=_("Groups that may use it"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "No other group sees any of it. Ticking a group takes it off any other server."
        ),
    )

    class Meta:
        model = Library
        fields = ("kind", "address", "public_address")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        library = self.instance
        self.fields["libraries"].choices = library.sections  # type: ignore[attr-defined]
        self.initial.update(libraries=library.picked, allowed=list(library.groups.all()))

    def clean_address(self) -> str:
        return _base_of(self.cleaned_data["address"])

    def clean_public_address(self) -> str:
        return (typed := self.cleaned_data["public_address"]) and _base_of(typed)

    def clean(self) -> dict[str, Any]:
        """It is tested only when it changes, so that groups can be changed while it is down."""
        data, library = self.cleaned_data, self.instance
        if self.errors:
            return data
        library.picked = data["libraries"]
        if data["token"]:
            library.kind, library.address = data["kind"], data["address"]
            library.locked_token = lock(data["token"])
            self._test(library)
        elif (library.kind, library.address) != (data["kind"], data["address"]):
            # Else the stored one would go to whatever address was typed.
            raise ValidationError({"token": _("Enter the token for this address.")})
        return data

    def _test(self, library: Library) -> None:
        try:
            with connect(library) as server:
                identity = server.identify()
        except ServerError as error:
            raise ValidationError(str(error)) from None
        if not identity.sections:
            raise ValidationError(_("It answers, but has no library of films."))
        library.server_id, library.name = identity.server_id[:100], identity.name[:100]
        library.sections = identity.sections
        library.picked = [section for section in library.picked if section in identity.sections]
        if library._state.adding:
            library.picked = list(identity.sections)


def _base_of(typed: str) -> str:
    """What is copied from a browser ends in the web app's own path."""
    try:
        url = URL(typed if "://" in typed else f"http://{typed}")
    except InvalidURL:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or " " in typed:
        raise ValidationError(_("Give an address such as http://192.168.1.5:8096."))
    path = f"{url.path}/".partition("/web/")[0].rstrip("/")
    return f"{url.scheme}://{url.netloc.decode()}{path}"


@admin.register(Library)
class LibraryAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = LibraryForm
    list_display = ("__str__", "kind", "status", "group_count")
    actions = ("sync",)
    readonly_fields = ("status",)

    def get_fields(self, request: HttpRequest, obj: Library | None = None) -> Any:
        connection = ("kind", "address", "token", "public_address")
        return ("status", "libraries", "allowed", *connection) if obj else connection

    @admin.display(description=_("status"))
    def status(self, library: Library) -> str:
        return status_of(library)

    @admin.display(description=_("groups"))
    def group_count(self, library: Library) -> int:
        return library.groups.count()

    @admin.action(description=_("Sync selected servers now"), permissions=["change"])
    def sync(self, request: HttpRequest, queryset: QuerySet[Library]) -> None:
        for library in queryset:
            libraries.sync_soon(library=library)

    @method_decorator(sensitive_post_parameters("token"))
    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        """Django's transaction would hold SQLite's lock while the server is being tried."""
        response: HttpResponse = self._changeform_view(request, object_id, form_url, extra_context)  # type: ignore[attr-defined]
        return response

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        if any(library.is_due or library.is_syncing for library in Library.objects.all()):
            response["Refresh"] = SECONDS_BETWEEN_LOOKS
        return response

    def save_model(self, request: HttpRequest, obj: Library, form: Any, change: bool) -> None:
        edited = ("kind", "address", "public_address", "locked_token", "name", "server_id")
        obj.save(update_fields=[*edited, "sections", "picked"] if change else None)
        libraries.allow(library=obj, groups=form.cleaned_data["allowed"])
        if {"address", "public_address"} & {*form.changed_data}:
            for catalogue in media_catalogues().values():
                catalogue.revise()
        if change:
            libraries.sync_soon(library=obj)

    def response_add(
        self, request: HttpRequest, obj: Library, post_url_continue: str | None = None
    ) -> HttpResponse:
        self.message_user(request, _("It answers. Now pick its libraries, and who may use it."))
        return redirect("admin:recommender_library_change", obj.pk)

    def delete_model(self, request: HttpRequest, obj: Library) -> None:
        libraries.disconnect(library=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Library]) -> None:
        for library in queryset:
            libraries.disconnect(library=library)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django's own page would list every film, and whose accounts are linked.
        names = [str(library) for library in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []


def status_of(library: Library) -> str:
    if library.is_syncing or library.is_due:
        return str((library.is_syncing and library.progress) or _("Starting"))
    if library.synced is None:
        return str(library.problem or _("Not synced yet."))
    facts = {"count": library.holdings.count(), "ago": timesince(library.synced, depth=1)}
    in_use = _("Films in use: %(count)d, as synced %(ago)s ago.") % facts
    return f"{library.problem} {in_use}".strip()

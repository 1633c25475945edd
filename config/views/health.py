from django.db import DatabaseError
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from groups import storage


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Tell a monitor whether the server answers, can read its database and has room to write."""
    try:
        MigrationRecorder.Migration.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    if storage.is_full():
        return HttpResponse("disk full\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")

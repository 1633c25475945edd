from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from config.views import first_admin, health

admin.site.site_header = admin.site.site_title = "Middleground"
admin.site.index_title = _("Admin console")

handler400 = "config.http.bad_requests.bad_request"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", health.healthz, name="healthz"),
    path("setup/<str:token>/", first_admin.create_first_admin, name="first-admin"),
    path("", include("groups.urls")),
]

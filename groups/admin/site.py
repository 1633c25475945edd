from django.contrib import admin

from groups.models import SiteSettings
from recommender.admin.common import OneRowAdmin


@admin.register(SiteSettings)
class SiteSettingsAdmin(OneRowAdmin):
    radio_fields = {"creators": admin.VERTICAL, "idle_days": admin.VERTICAL}

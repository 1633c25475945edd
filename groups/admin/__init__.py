"""The operator's view of groups. Answers, ratings and invite links are deliberately absent."""

from django.contrib import admin
from django.contrib.auth.admin import Group as PermissionGroup  # type: ignore[attr-defined]

from groups.admin import chat, decisions, groups, items, libraries, members, site

# "Group" means a room of friends here; operators get their permissions one by one.
admin.site.unregister(PermissionGroup)

from typing import Any

from django.http import HttpRequest


class LookOnly:
    """Edits belong to actions, which keep the rules and tell open rooms."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

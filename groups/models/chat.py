from django.db import models
from django.utils import timezone

from groups.models.decisions import Decision, Option
from groups.models.groups import Group, Member


class Message(models.Model):
    """What a member said, or an event that the room is told about."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="messages")
    author = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    text = models.TextField(blank=True)
    option = models.ForeignKey(Option, models.SET_NULL, null=True, blank=True, related_name="+")
    poll = models.ForeignKey(Decision, models.SET_NULL, null=True, blank=True, related_name="+")
    # {"kind": ..., details}, worded by a template in the reader's language.
    event = models.JSONField(null=True, blank=True)
    decision = models.ForeignKey(
        Decision, models.CASCADE, null=True, blank=True, related_name="events"
    )
    # Chosen by the sender's page, so that a repeated request posts once.
    nonce = models.CharField(max_length=32, blank=True)
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (
            models.Index(fields=["group", "-id"]),
            models.Index(fields=["group", "deleted"]),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["author", "nonce"], condition=~models.Q(nonce=""), name="posted_once"
            ),
        )

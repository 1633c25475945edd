"""Where people can be told things outside the room, and what is on its way there."""

from django.db import models
from django.utils import timezone

from groups import size_limits
from groups.models.groups import Group, Invite, Member
from groups.models.people import Browser


class PushKey(models.Model):
    """One row. Subscriptions are bound to it, so it is kept for good."""

    private = models.TextField()
    public = models.TextField()
    # The public key as browsers take it.
    for_browsers = models.TextField()


class Subscription(models.Model):
    """A browser's address for Web Push. It goes when the browser is signed out."""

    browser = models.OneToOneField(Browser, models.CASCADE, related_name="subscription")
    endpoint = models.URLField(max_length=size_limits.LINK_LENGTH)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=10)
    # Ours, as this browser knows it. Push services want to know who is sending.
    host = models.CharField(max_length=255)


class Messenger(models.Model):
    """A group's channel. It goes with whoever connected it, as it may be theirs alone."""

    group = models.OneToOneField(Group, models.CASCADE, related_name="messenger")
    connected_by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    service = models.CharField(max_length=20)
    # For Apprise. It holds a secret, and is never shown.
    address = models.TextField()
    language = models.CharField(max_length=10)
    origin = models.CharField(max_length=300)
    # Not the group's newest: someone who has been removed may still read the channel.
    invite = models.ForeignKey(Invite, models.CASCADE, related_name="+")
    # Of the latest attempt. Empty until there has been one.
    is_working = models.BooleanField(null=True)

    def __str__(self) -> str:
        return self.service


class SentNotice(models.Model):
    """Something that a reader has been sent, or has seen for themselves. So it is sent once."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    # Of the reader and the matter, which may be private.
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)


class Delivery(models.Model):
    """A message that is waiting to go, or has been given up on."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    messenger = models.ForeignKey(Messenger, models.CASCADE, null=True, related_name="deliveries")
    # "title", "body" and "url". Emptied once it is given up on.
    message = models.JSONField()
    # The `SentNotice.digest` of the news in it, which is looked up again before it is sent.
    matter = models.CharField(max_length=64, blank=True)
    # A process is sending it, until `due`.
    is_under_way = models.BooleanField(default=False)
    # Empty once it is given up on.
    due = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    # After this it would no longer be true, or of use.
    expires = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    failure = models.CharField(max_length=300, blank=True)

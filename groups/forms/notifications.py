from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from groups import size_limits
from groups.forms.fields import LineField
from groups.notifications import push
from groups.notifications.messengers import Channel, channel_at


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=size_limits.LINK_LENGTH)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors or not (
            push.may_call(data["endpoint"]) and push.are_keys(data["p256dh"], data["auth"])
        ):
            raise ValidationError(_("This server cannot send notifications to this browser."))
        return data


class MessengerForm(forms.Form):
    address = LineField(max_length=300)

    def clean_address(self) -> Channel:
        if (channel := channel_at(self.cleaned_data["address"])) is None:
            raise ValidationError(
                _("That is not an address that we can post to. See “Where do I find it?” below.")
            )
        return channel

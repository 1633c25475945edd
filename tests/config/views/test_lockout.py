from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client


@pytest.fixture
def sign_in(admin_user):
    def post(password, address="192.0.2.1"):
        form = {"username": admin_user.username, "password": password}
        return Client(REMOTE_ADDR=address).post("/admin/login/", form)

    return post


def test_ten_wrong_passwords_lock_out_one_address_for_a_while(sign_in):
    assert [sign_in("guess").status_code for _ in range(10)] == [200] * 9 + [429]

    locked_out = sign_in("password")
    assert locked_out.status_code == 429
    assert "Try again in 15 minutes." in locked_out.text
    assert sign_in("password", address="192.0.2.2").status_code == 302

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in("password").status_code == 302


def test_a_wrong_password_is_not_stored(sign_in):
    sign_in("passwodr")
    [attempt] = AccessAttempt.objects.values()
    assert "passwodr" not in str(attempt)

import pytest
from django.conf import settings
from django.utils.module_loading import import_string


@pytest.mark.parametrize("path", settings.MIDDLEWARE)
def test_no_middleware_sends_a_page_request_back_to_the_event_loop(path):
    assert getattr(import_string(path), "sync_capable", True)

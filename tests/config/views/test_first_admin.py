import time

import pytest
from django.contrib.auth.models import User

from config.views import first_admin

pytestmark = pytest.mark.django_db

PASSWORD = "sofa-popcorn-1987"


def form(name="ana", password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def users():
    return list(User.objects.values_list("username", "is_staff", "is_superuser"))


def test_the_link_makes_an_admin_and_signs_them_in(client):
    response = client.post(first_admin.link_path(), form(), follow=True)
    assert response.redirect_chain == [("/admin/", 302)]
    assert "<title>Admin console | Middleground</title>" in response.text
    assert users() == [("ana", True, True)]


def test_opening_the_link_does_not_use_it_up(client):
    link = first_admin.link_path()
    assert [client.get(link).status_code for _ in range(2)] == [200, 200]
    client.post(link, form())
    assert users() == [("ana", True, True)]


def test_a_weak_password_is_explained_and_the_link_still_works(client):
    link = first_admin.link_path()
    assert "This password is too common." in client.post(link, form(password="password")).text
    client.post(link, form("ben"))
    assert users() == [("ben", True, True)]


def test_the_link_dies_once_there_is_an_admin(client):
    link = first_admin.link_path()
    User.objects.create_superuser("ana")
    assert client.post(link, form("ben")).status_code == 404
    assert users() == [("ana", True, True)]
    assert first_admin.link_path() is None


def test_the_link_dies_after_a_day(client, monkeypatch):
    link = first_admin.link_path()
    tomorrow = time.time() + 24 * 60 * 60 + 60
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert client.post(link, form()).status_code == 404
    assert users() == []


def test_another_installs_link_does_not_work(client, settings):
    link = first_admin.link_path()
    settings.SECRET_KEY = "another key"
    assert client.post(link, form()).status_code == 404
    assert users() == []

from django.contrib.messages.storage.cookie import CookieStorage


class OwnCookieStorage(CookieStorage):
    cookie_name = "middleground_notices"

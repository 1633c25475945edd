import pytest

from groups import size_limits
from groups.models import Message
from tests.groups.cast import MEALS, gather, texts

pytestmark = pytest.mark.django_db


def test_a_repeated_message_posts_once():
    ana, ben, _ = gather(options=MEALS)

    ana.say("Hello", nonce="same"), ana.say("Hello", nonce="same"), ben.say("Hi", nonce="same")

    assert ben.read(".bubble p") == ["Hello", "Hi"]


def test_history_pages_back_without_gaps():
    ana, *_ = gather(options=MEALS)
    chat = f"{ana.group}chat/"
    for number in range(65):
        ana.do(chat, text=number, nonce=number)

    page, seen = ana.page(), []
    while True:
        seen = texts(page, ".bubble p") + seen
        if not (earlier := page.select_one(".log > a")):
            break
        page = ana.page(earlier["href"])

    assert seen == [str(number) for number in range(65)]


@pytest.mark.parametrize("deleter", ["author", "host"])
def test_its_author_or_a_host_deletes_a_message_and_its_words_are_gone_for_good(deleter):
    ana, ben, cleo = gather(options=MEALS)
    ben.say("Oops")
    friend = ben if deleter == "author" else ana
    delete = friend.page().select_one(".delete")["formaction"]

    assert not cleo.page().select(".delete")
    assert cleo.attempt(delete).status_code == 404
    friend.do(delete)
    assert ana.read(".bubble") == []
    assert Message.objects.get().text == ""


def test_an_option_is_shared_as_a_card_that_opens_its_details():
    ana, ben, _ = gather("films")

    ana.press("Share in chat", ana.on("Alien"))

    assert ben.read("h1", ben.page().select_one(".shared")["href"]) == ["Alien"]


def test_the_read_mark_only_moves_forward_and_never_past_the_last_message():
    ana, ben, _ = gather(options=MEALS)
    ana.say("Hello")
    last = Message.objects.get().pk

    for mark in (10**30, 0):
        ben.do(f"{ben.group}chat/read/", message=mark)

    assert ben.page().select_one("#chat")["data-last-read"] == str(last)


@pytest.mark.parametrize("text", ["", "  ", "x" * (size_limits.MESSAGE_LENGTH + 1), "a\x00b"])
def test_an_empty_or_oversized_message_is_refused(text):
    ana, *_ = gather(options=MEALS)

    ana.refusal(f"{ana.group}chat/", text=text, nonce="n")

    assert not Message.objects.exists()

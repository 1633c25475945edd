"""What members see of what they stored, to compare from one version to the next."""

from tests.groups.cast import text_of, texts
from tests.groups.shapes.calendars import marks
from tests.releases import regular


def enter(friend, question):
    [friend.room] = [path for name, path in rooms(friend).items() if question in name]
    return friend


def group_of(friend):
    return friend.page("/").select_one(".list a[href^='/g/']")["href"]


def rooms(friend):
    links = friend.page(group_of(friend)).select(".list a[href^='/d/']")
    return {text_of(link.b): link["href"] for link in links}


def views(server, names):
    """What each member has of their own, and what was settled, in every room."""
    seen = {}
    for friend in (regular(name, server) for name in names):
        for question, friend.room in rooms(friend).items():  # noqa: B020
            seen[f"{friend.name}: {question}"] = _in_a_room(friend)
        seen[friend.name] = _in_the_group(friend)
    return seen


def _in_a_room(friend):
    has_limits = friend.get(friend.room + "limits/").status_code == 200
    view = {
        "answers": [
            "".join(texts(a, "b, small")) for a in friend.page("answers/").select(".list a")
        ],
        "limits": friend.read(".own-limits b", "limits/") if has_limits else [],
        "settled": friend.read(".outcome h2, .settled-plan h3"),
    }
    extras = {"days": marks(friend), "trip": friend.read(".outcome .trip-dates, .booked")}
    return view | {name: extra for name, extra in extras.items() if extra}


def _in_the_group(friend):
    group = friend.page(group_of(friend))
    lists = group.select(".list a[href*='/lists/']:has(b)")
    return {
        "members": [text_of(name) for name in group.select(".members bdi")],
        "chat": friend.read(".bubble p, .poll .row"),
        "films": [friend.read(".list b", f"/taste/{page}") for page in ("", "watchlist/", "kept/")],
        "lists": {text_of(link.b): friend.read(".entries b", link["href"]) for link in lists},
    }

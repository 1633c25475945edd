from tests.groups.cast import MEALS, plan


def sealed_plan(preset):
    days = {"first_day": "2038-07-02", "last_day": "2038-07-05", "span": "1"}
    form = {"options": MEALS} if preset == "choose" else {"places": "destinations", **days}
    return plan(preset, sealed="on", **form)


def vote(*friends, **steps):
    for friend in friends:
        friend.answer(**steps or {"Pizza": 5, "Sushi": 4, "Tacos": 2}).finish()


def totals(friend):
    return {title: friend.read(".spread li span", friend.on(title)) for title in MEALS}

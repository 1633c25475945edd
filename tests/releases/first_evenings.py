"""Two small groups: a pair with a few decisions, and one whose only host has a stand-in."""

from tests.dates import next_year
from tests.releases import regular


def play(server):
    ana, ben = regular("Ana", server), regular("Ben", server)

    ben.join(ana.open_room(options=["Pizza", "Sushi", "Tacos"], question="Dinner?"))
    for friend in (ana, ben):
        friend.play(lambda card: 5 if "Sushi" in card else 3)
    ana.settle()
    ana.say("Sushi it is 🍣")
    ben.say("See you at the café")

    ben.room = ana.start("films", sealed="on").room
    ana.want("under 3h")
    ben.want("after 1950", private=True)
    ben.answer(Alien=5)

    first, last = next_year(7, 3), next_year(7, 17)
    trip = {"question": "Trip?", "places": "destinations", "first_day": first, "last_day": last}
    ben.room = ana.start(preset="trip", **trip).room
    for friend in (ana, ben):
        friend.mark(5, first, last).play(4)
        friend.answer(Lisbon=5)
    ana.settle("Lisbon")

    pia = regular("Pia", server).open_room(options=["Chess", "Go"], question="A game?")
    quin = regular("Quin", server).join(pia)
    pia.say("Back next week")
    quin.press("Ask to step in", quin.group)
    regular("Rex", server).join(pia).press("Agree")

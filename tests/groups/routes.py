"""Every route, and the status that each role gets. A new route needs a line here.

A line is a method, a path and perhaps a form; HTMX is a GET from htmx. The names in braces
come from `furnish` in test_routes.py.
"""

# The outsider hosts another group. The invitee and the removed member hold the invite link.
ROLES = ("outsider", "invitee", "member", "removed", "host", "admin")


def only(others=404, **statuses):
    return dict.fromkeys(ROLES, others) | statuses


def anyone(status):
    return only(status)


def members(status=302):
    return only(member=status, host=status)


def hosts(status=302):
    return only(member=422, host=status)


def link_holders(status, **exceptions):
    return only(status, outsider=404, admin=404) | exceptions


ROUTES = {
    "GET /healthz": anyone(200),
    "GET /setup/{setup}/": anyone(404),
    "POST /setup/{setup}/ username=eve&password1=sofa-1987-x&password2=sofa-1987-x": anyone(404),
    # Starting and joining
    "GET /": anyone(200),
    "POST / name=Eve&catalogue=films": anyone(302),
    "GET /new/share/": anyone(200),
    "POST /new/share/ name=Eve&options=Dishes": anyone(302),
    "POST /open/ link=https://a.example/join/abc/": anyone(302),
    "GET /table/": anyone(200),
    "POST /table/ cells={cells}": anyone(200),
    "POST /demo/": anyone(302),
    "GET /join/{invite}/": link_holders(200, member=302, host=302, removed=404),
    "POST /join/{invite}/ name=Eve": link_holders(302, removed=404),
    "POST /join/{invite}/seat/ name=Ben": link_holders(302, removed=422),
    "GET /join/{invite}/screen/": link_holders(200, removed=404),
    "HTMX /join/{invite}/screen/": anyone(200),  # Others are told to load the page again.
    # A person's own pages. Only the member has the recovery link and the kept film.
    "GET /me/{recovery}/": only(member=302),
    "POST /me/{recovery}/": only(member=302),
    "GET /recovery/": anyone(200),
    "POST /recovery/": anyone(200),
    "POST /recovery/sign-out/": anyone(302),
    "GET /taste/?q=alien&page=1": anyone(200),
    "POST /taste/{item}/ step=4": anyone(302),
    "GET /taste/import/": anyone(200),
    "POST /taste/import/": anyone(422),
    "POST /taste/import/confirm/ rows=forged": anyone(422),
    "GET /taste/watchlist/?page=1": anyone(200),
    "POST /taste/watchlist/{item}/remove/": anyone(302),
    "GET /taste/kept/": anyone(200),
    "POST /taste/kept/{kept}/remove/": anyone(302),
    "GET /data/": anyone(200),
    "POST /data/ sure=on": anyone(302),
    "GET /data/download.json": only(200, invitee=404, admin=404),
    # A group
    "GET /g/{group}/": members(200),
    "GET /g/{group}/new/": hosts(200),
    "POST /g/{group}/new/ options=Tea": hosts(),
    "GET /g/{group}/new/poll/": members(200),
    "POST /g/{group}/new/poll/ options=Red%0ABlue": members(),
    "POST /g/{group}/new/share/ options=Dishes": hosts(),
    "GET /g/{group}/table/": hosts(200),
    "POST /g/{group}/table/ cells={cells}&confirm=on": hosts(),
    "POST /g/{group}/rename/ title=Us": hosts(),
    "POST /g/{group}/replace-invite/": hosts(),
    "POST /g/{group}/members/{ben}/host/": hosts(),
    "POST /g/{group}/members/{ben}/step-in/": members(),
    "POST /g/{group}/members/{ana}/step-in/ end=on": hosts(),
    "POST /g/{elsewhere}/members/{ben}/step-in/": only(),
    "POST /g/{group}/members/{ben}/remove/": hosts(),
    "POST /g/{group}/members/{cleo}/let-in/": hosts(),
    "POST /g/{group}/members/{cleo}/wipe/": hosts(),
    "POST /g/{group}/members/{ben}/wipe/": only(),  # It is for those who have gone.
    "GET /g/{group}/leave/": members(200),
    "POST /g/{group}/leave/": members(),
    "POST /g/{group}/handovers/{asked}/ approve=on": only(host=302),
    "GET /g/{group}/delete/": hosts(200),
    "POST /g/{group}/delete/ sure=on": hosts(),
    "POST /g/{group}/chat/ text=Hi&nonce=once": members(),
    "POST /g/{group}/chat/ text=/want+shorter&nonce=once&decision={films}": members(200),
    "POST /g/{group}/chat/read/ message=1": members(204),
    "GET /g/{group}/chat/before/{message}/": members(200),
    "POST /g/{group}/chat/{message}/delete/": members(),
    # The outsider's own room gives no hold on this group's rows.
    "POST /g/{elsewhere}/members/{ben}/host/": only(),
    "POST /g/{elsewhere}/members/{ben}/remove/": only(),
    "POST /g/{elsewhere}/members/{cleo}/wipe/": only(),
    "POST /g/{elsewhere}/members/{cleo}/let-in/": only(),
    "POST /g/{elsewhere}/handovers/{asked}/ approve=on": only(),
    "POST /g/{elsewhere}/chat/{message}/delete/": only(),
    "POST /d/{other_room}/away/{ben}/ on=on": only(),
    "POST /d/{other_room}/wishes/{critique}/second/": only(),
    "GET /d/{other_room}/options/{own}/": only(),
    "POST /d/{other_room}/options/{own}/strike/": only(),
    # Lists and libraries
    "GET /g/{group}/lists/": members(200),
    "POST /g/{group}/lists/ name=Games&lines=Chess": members(),
    "GET /g/{group}/lists/{list}/": members(200),
    "POST /g/{group}/lists/{list}/ options=Soup": members(),
    "POST /g/{group}/lists/{list}/{entry}/ remove=on": hosts(),
    "POST /g/{group}/lists/{list}/delete/": hosts(),
    "POST /g/{group}/lists/{list}/start/": hosts(),
    "GET /g/{elsewhere}/lists/{list}/": only(),
    "POST /g/{elsewhere}/lists/{list}/{entry}/ remove=on": only(),
    "GET /d/{final}/keep/": members(200),
    "POST /d/{final}/keep/ name=Meals": members(),
    "GET /g/{group}/account/": only(),  # It has no library.
    "POST /g/{group}/account/": only(),
    "GET /posters/{poster}/": only(),
    "GET /motifs/shark-fin.svg": anyone(200),
    "GET /watch/?title=Jaws": anyone(302),
    # Reading a decision
    "GET /d/{films}/?card={film}": members(200),
    "GET /d/{films}/invite/": members(200),
    "GET /d/{films}/menu/": members(200),
    "HTMX /d/{films}/deck/": members(200),
    "GET /d/{films}/who/": members(200),
    "GET /d/{films}/answers/": members(200),
    "GET /d/{films}/search/?q=alien": members(200),
    "GET /d/{films}/options/": members(200),
    "GET /d/{films}/options/{film}/": members(200),
    "GET /d/{films}/counting/": members(200),
    "GET /d/{films}/watchlist/?q=alien": members(200),
    "GET /d/{films}/releases/?q=alien": members(404),  # There is no TMDB token.
    "GET /d/{films}/further/?q=alien": members(422),  # Wikipedia is off.
    "POST /d/{films}/further/add/": members(422),
    "GET /d/{films}/download.csv": members(200),
    "GET /d/{films}/download.json": members(200),
    "GET /d/{day}/calendar/": members(200),
    # Answers and options
    "POST /d/{films}/options/{film}/reply/ step=4": members(),
    "POST /d/{films}/options/{film}/answer/ step=4": members(),
    "POST /d/{films}/options/{film}/undo/": members(),
    "POST /d/{films}/options/{film}/seen/ step=4": members(),
    "POST /d/{films}/options/{film}/how-was-it/ step=4": members(),
    "POST /d/{films}/options/{film}/propose/": members(),
    "POST /d/{films}/options/{film}/share/ nonce=once": members(),
    "POST /d/{films}/options/{own}/edit/ title=Slides": only(host=302),
    "POST /d/{films}/options/{own}/strike/": hosts(),
    "POST /d/{poll}/options/{tea}/vote/": members(),
    # A poll takes votes and nothing else, and nothing else takes votes.
    "GET /d/{poll}/": only(),
    "POST /d/{poll}/add/ options=Gin": only(),
    "POST /d/{poll}/options/{tea}/reply/ step=5": only(),
    "POST /d/{poll}/options/{tea}/edit/ title=Gin": only(),
    "POST /d/{poll}/options/{tea}/strike/": only(),
    "POST /d/{films}/options/{film}/vote/": only(),
    "POST /d/{films}/deck/favourites/ love=genres:Comedy&avoid=genres:War": members(),
    "GET /d/{films}/deck/favourites/offers/?typed=alien": members(200),
    "POST /d/{season}/deck/all/ shown={hike}-0&{hike}-0=4": members(),
    "POST /d/{films}/deck/stop/": members(),
    "POST /d/{films}/deck/more/ count=3": members(),
    "POST /d/{final}/deck/rank/ order={pizza}&order={sushi}": members(),
    "POST /d/{films}/add/ options=Cartoons": members(),
    "POST /d/{when}/add-dates/ start=2038-06-20": members(),
    "POST /d/{trip}/deck/days/ step=5&day=2031-06-06": members(),
    "POST /d/{trip}/deck/begin/ asked=days&asked=favourites&home=Leeds&budget=400": members(),
    "GET /d/{trip}/traveller/": members(200),
    "POST /d/{trip}/traveller/ home=Leeds&private_home=on&budget=80&currency=GBP": members(),
    "GET /d/{trip}/trip/": hosts(200),
    "POST /d/{trip}/trip/ span=weeks&comfort=0.7&first_day=2031-06-02&last_day=2031-06-30": hosts(),
    "POST /d/{trip}/booked/ on=on": members(422),  # It is not settled.
    "GET /d/{films}/traveller/": only(),
    "GET /cities/?home=leeds": anyone(200),
    "GET /land.svg": anyone(200),
    "GET /worker.js": anyone(200),
    "GET /groups/?stamp=1": anyone(200),
    "GET /push/": only(200, invitee=404, admin=404),
    "POST /push/ off=on": only(204, invitee=404, admin=404),
    "GET /g/{group}/notifications/": members(200),
    "POST /g/{group}/notifications/ mute=on": members(),
    "POST /g/{group}/notifications/messenger/ disconnect=on": hosts(),
    "POST /d/{trip}/nudge/": hosts(),
    "POST /d/{films}/watchlist/{kept}/": only(member=302),
    "POST /d/{films}/releases/propose/ title=Sequel": members(),
    "POST /d/{films}/demo/": members(404),  # This group is no demo.
    # Limits, wishes and criteria
    "GET /d/{films}/limits/": members(200),
    "POST /d/{films}/limits/add/ limit={limit}": members(),
    "POST /d/{films}/limits/change/ remove={limit}": members(),
    "POST /d/{films}/limits/ask/?limit={limit}": members(422),  # Nobody is being asked.
    "POST /d/{trip}/limits/home/ city={city}": members(),
    "GET /d/{films}/limits/on/year/": members(200),
    "GET /d/{trip}/limits/on/{place_key}/?q=leeds": members(200),
    "POST /d/{films}/limits/on/year/ test={at_least}&amount=1990": members(),
    "POST /d/{films}/options/{film}/critique/ wish={wish}": members(),
    "POST /d/{films}/wishes/ q=war&take=0": members(422),
    "POST /d/{films}/wishes/{critique}/second/": members(),
    "POST /d/{films}/wishes/{critique}/withdraw/": members(),
    "GET /d/{films}/occasion/": members(200),
    "POST /d/{films}/occasion/": members(),
    "GET /d/{films}/criteria/": hosts(200),
    "POST /d/{films}/criteria/ name0=Fun": hosts(),
    "GET /d/{films}/criteria/weigh/": members(200),
    "POST /d/{films}/criteria/weigh/": members(),
    # Taking part. The guest is the member's.
    "POST /d/{films}/guests/ name=Kit": members(),
    "POST /d/{films}/guests/{guest}/": only(member=302),
    "GET /d/{films}/guest/": members(),
    "POST /d/{films}/guest/back/": anyone(302),  # It only drops the browser's own cookie.
    "POST /d/{films}/away/ on=on": members(),
    "POST /d/{films}/away/{ana}/ on=on": hosts(),
    "POST /d/{films}/easy/ on=on": members(),
    "POST /d/{day}/in/ on=on": members(),
    "GET /d/{season}/timetable/": members(200),
    "POST /d/{season}/timetable/ attends=0": members(),
    "POST /d/{season}/timetable/order/ first={hike}&then={swim}": members(),
    "POST /d/{season}/timetable/lengths/ measure0=2h": hosts(),
    "POST /d/{season}/options/{hike}/correct/ measure0=2h": only(host=302),
    "POST /d/{season}/options/{swim}/correct/ measure0=2h": members(),
    "POST /d/{films}/options/{own}/judge/ fits={limit}": members(),
    "GET /d/{trip}/options/{place}/fare/": members(200),
    "POST /d/{trip}/options/{place}/fare/ fare=120": members(),
    # Hosting
    "POST /d/{films}/result/": hosts(),
    "POST /d/{films}/end-round/": hosts(),
    "POST /d/{films}/final-round/": hosts(),
    "POST /d/{films}/deadline/ deadline=2099-01-01T20:00&zone=UTC": hosts(),
    "GET /d/{films}/from/": hosts(200),
    "POST /d/{films}/from/ kind=everything": hosts(),
    "POST /d/{films}/counting/choose/ rule=average&respected={ben}": hosts(),
    "POST /d/{films}/options/{film}/settle/ overrule=on": hosts(),
    "POST /d/{season}/settle/ plan={plan}": hosts(),
    "POST /d/{day}/options/{first_day}/not-available/": hosts(),
    "POST /d/{day}/reopen/": hosts(),
}

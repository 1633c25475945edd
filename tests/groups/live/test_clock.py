import time
from datetime import UTC, datetime, timedelta

from tests.groups.cast import MEALS, gather
from tests.inbox import eventually


def test_a_deadline_fires_once_with_no_visit_across_a_restart_and_two_processes(
    start_server, redis, inbox
):
    settings = {"NOTIFY_ORIGINS": inbox.origin, "REDIS_URL": redis.url}
    first = start_server(**settings)
    ana, _ben = gather(options=MEALS, names=("Ana", "Ben"), server=first, question="Dinner?")
    ana.play(lambda card: 5 if "Sushi" in card else 3)
    ana.post(f"{ana.group}notifications/messenger/", {"address": f"{inbox.origin}/ours"})
    eventually(lambda: len(inbox.posts()) == 2)
    soon = datetime.now(UTC) + timedelta(seconds=12)
    ana.do("deadline/", deadline=f"{soon:%Y-%m-%dT%H:%M:%S}")
    eventually(lambda: len(inbox.posts()) == 3)

    first.restart(), start_server(first.data_dir, **first.settings)

    eventually(lambda: len(inbox.posts()) > 3)
    time.sleep(3)
    assert [post.split("\n")[0] for post in inbox.posts()[2:]] == [
        "“Dinner?” closes within 5 min. Still to answer: Ben.",
        "“Dinner?” is settled: Sushi.",
    ]

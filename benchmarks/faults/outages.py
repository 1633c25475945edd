"""Something breaks in the midst of the taps, and later works again."""

import resource
import signal
import time

from benchmarks.faults.crowd import Crowd
from benchmarks.faults.stage import Stage, require

OUTAGE_SECONDS = 7
# More than the kernel will buffer for one loopback socket.
BACKLOG_BYTES = 12_000_000


def killed_server(stage: Stage) -> str:
    [server] = stage.one_server()
    crowd = Crowd(stage, [server])
    for _ in range(3):
        server.kill()
        server.start()
        crowd.carry_on()
    require(crowd.failures, "No tap met the crash.")
    stage.require_quiet_logs()
    return crowd.audit()


def redis_restart(stage: Stage) -> str:
    crowd = Crowd(stage, stage.two_machines())
    stage.redis.kill()
    time.sleep(OUTAGE_SECONDS)
    crowd.carry_on()
    stage.redis.start()
    crowd.require_pushes()
    crowd.require_undisturbed()
    stage.require_quiet_logs()
    warnings = [server.log.count("Redis does not answer") for server in stage.servers]
    require(warnings == [1, 1], f"The servers warned {warnings} times instead of once each.")
    return crowd.audit()


def postgresql_restart(stage: Stage) -> str:
    crowd = Crowd(stage, stage.two_machines())
    # An orderly restart, then a crash and a longer absence.
    for stop, absence in ((signal.SIGINT, 0), (signal.SIGQUIT, 2 * OUTAGE_SECONDS)):
        stage.postgresql.process.send_signal(stop)
        stage.postgresql.process.wait()
        time.sleep(absence)
        stage.postgresql.start()
        crowd.carry_on()
    require(crowd.failures, "No tap met the outage.")
    crowd.require_pushes()
    return crowd.audit()


def stalled_client(stage: Stage) -> str:
    crowd = Crowd(stage, stage.one_server())
    stalled, peer, _ = room = crowd.rooms[0]
    for phone in room:
        phone.padding = "🍿" * 1900
    stalled.is_reading = False
    while (received := peer.bytes_received) < BACKLOG_BYTES:
        crowd.carry_on()
        require(peer.bytes_received > received, "One stalled client holds up the room.")
    stalled.is_reading = True
    summary = crowd.audit()
    require(not crowd.failures, f"{crowd.failures} taps failed.")
    require(
        stalled.bytes_received < peer.bytes_received - BACKLOG_BYTES / 4,
        "The server queued every frame for the stalled client.",
    )
    stage.require_quiet_logs()
    return summary


def expired_subscription(stage: Stage) -> str:
    settings = f"{__package__}.short_expiry"
    crowd = Crowd(stage, stage.one_server(DJANGO_SETTINGS_MODULE=settings))
    time.sleep(18)
    crowd.require_pushes()
    crowd.require_undisturbed()
    stage.require_quiet_logs()
    return crowd.audit()


def full_disk(stage: Stage) -> str:
    """A limit on the size of the server's files fails its writes as a full disk would."""
    [server] = stage.one_server()
    crowd = Crowd(stage, [server])
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100_000, usual[1]))
    time.sleep(OUTAGE_SECONDS)
    health = crowd.rooms[0][0].friend.get("/healthz")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    require(health.status_code == 503, "The health check passed.")
    require(crowd.failures, "No tap met the full disk.")
    return crowd.audit()

import os
import time

from config.backups.saving import automatic_path, drop_old_backups


def test_automatic_backups_go_after_thirty_days_and_an_operators_own_stay(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    ages = {"before-upgrade-2026-01-01-20": 31, "before-restore-2026-01-01-101010-1": 31}
    ages |= {"before-upgrade-2026-01-03-21": 29, "mine": 400}
    for name, days in ages.items():
        for path in (automatic_path(name), automatic_path(name).with_suffix(".sqlite3-wal")):
            path.touch()
            os.utime(path, (time.time() - days * 86400,) * 2)

    drop_old_backups()

    left = {path.stem for path in (tmp_path / "backups").iterdir()}
    assert left == {"before-upgrade-2026-01-03-21", "mine"}

"""Django's command, kept to what members read, and with the starter catalogues' words added."""

import json
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.commands import makemessages

from recommender.catalogue.translating import CONTEXT
from recommender.starter.words import words_to_translate

FOR_MEMBERS = ("groups/", "recommender/", "templates/", "config/http/body_limit.py")
# Only an operator reads these, and they stay English.
FOR_OPERATORS = (
    "groups/admin/",
    "groups/management/",
    "groups/migrations/",
    "groups/models/site.py",
    "recommender/admin/",
    "recommender/apps.py",
    "recommender/importers/answer_sheets.py",
    "recommender/importers/catalogue/",
    "recommender/importers/movielens/",
    "recommender/importers/rating_files.py",
    "recommender/importers/viewers.py",
    "recommender/learning/compare.py",
    "recommender/learning/jobs.py",
    "recommender/learning/metric_labels.py",
    "recommender/management/",
    "recommender/migrations/",
    "recommender/models/",
    "recommender/negotiation/validators.py",
    "recommender/tmdb/",
    "templates/admin/",
    "templates/setup/",
)


def is_for_members(path: str) -> bool:
    return path.startswith(FOR_MEMBERS) and not path.startswith(FOR_OPERATORS)


class Command(makemessages.Command):
    def process_files(self, file_list: list[Any]) -> None:
        super().process_files([f for f in file_list if is_for_members(Path(f.path).as_posix())])
        entries = (
            f'\nmsgctxt "{CONTEXT}"\nmsgid {json.dumps(word, ensure_ascii=False)}\nmsgstr ""\n'
            for word in words_to_translate()
        )
        template = Path(settings.LOCALE_PATHS[0], "django.pot")
        makemessages.write_pot_file(str(template), "".join(entries))

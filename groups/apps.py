from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig

from groups import shapes


class GroupsConfig(AppConfig):
    name = "groups"

    def ready(self) -> None:
        for module in iter_modules(shapes.__path__, f"{shapes.__name__}."):
            import_module(module.name)
        from groups.state.history import ratings_for_training  # noqa: PLC0415
        from recommender.learning import sources  # noqa: PLC0415

        sources.register(ratings_for_training)

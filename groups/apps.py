from importlib import import_module

from django.apps import AppConfig

# Each registers its presets. They need the recommender's models, so cannot be imported sooner.
PRESET_MODULES = ("presets.single", "presets.dated", "presets.plans", "trips.preset")


class GroupsConfig(AppConfig):
    name = "groups"

    def ready(self) -> None:
        for module in PRESET_MODULES:
            import_module(f"groups.{module}")
        from groups.state.history import ratings_for_training  # noqa: PLC0415
        from recommender.learning import sources  # noqa: PLC0415

        sources.register(ratings_for_training)

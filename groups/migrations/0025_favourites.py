import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("groups", "0024_plainer_names")]
    operations = [
        migrations.RemoveConstraint("statedmood", "one_mood_each"),
        migrations.RenameModel("StatedMood", "StatedFavourites"),
        migrations.AddField(
            "statedfavourites", "items", models.JSONField(blank=True, default=list)
        ),
        *(
            migrations.AlterField(
                "statedfavourites",
                name,
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="favourites",
                    to=f"groups.{name}",
                ),
            )
            for name in ("decision", "person")
        ),
        migrations.AddConstraint(
            "statedfavourites",
            models.UniqueConstraint(
                fields=("decision", "person"), name="favourites_are_stated_once"
            ),
        ),
    ]

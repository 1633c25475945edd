from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0007_plainer_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="catalogue",
            name="medium",
            field=models.CharField(
                blank=True,
                choices=[("film", "films"), ("series", "series")],
                help_text="Which titles of TMDB, media servers and people’s exports belong here.",
                max_length=10,
                verbose_name="medium",
            ),
        ),
        migrations.AddField(
            model_name="loadedstarter",
            name="is_training_due",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="attribute",
            name="shown_as",
            field=models.CharField(
                choices=[
                    ("plain", "plain: 24 °C"),
                    ("duration", "minutes: 1 h 52"),
                    ("money", "money: about €80 a day"),
                    ("age", "youngest age: 12+"),
                    ("year", "year: 2021"),
                    ("yes_no", "yes (1) or no (0)"),
                    ("scale", "a scale from 1 to 10"),
                ],
                default="plain",
                max_length=10,
                verbose_name="shown as",
            ),
        ),
        migrations.AlterField(
            model_name="attribute",
            name="phrase",
            field=models.CharField(
                blank=True,
                help_text="For reasons: “films by {value}”. For a scale, what a high one is: “silly”.",
                max_length=80,
                verbose_name="phrase",
            ),
        ),
        migrations.AddConstraint(
            model_name="catalogue",
            constraint=models.UniqueConstraint(
                condition=models.Q(("medium", ""), _negated=True),
                fields=("medium",),
                name="one_catalogue_a_medium",
                violation_error_message="Another catalogue has that medium.",
            ),
        ),
    ]

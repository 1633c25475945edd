from django.core.validators import RegexValidator
from django.db import migrations, models

import recommender.emblems.emblem
import recommender.models.wikipedia


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0009_films_are_films"),
    ]

    operations = [
        migrations.RemoveIndex(model_name="item", name="recommender_catalog_93fd46_idx"),
        migrations.RenameField("catalogue", "tmdb_batch", "fetch_batch"),
        migrations.RenameField("item", "tmdb_batch", "fetch_batch"),
        migrations.CreateModel(
            name="WikipediaSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "is_on",
                    models.BooleanField(
                        default=False,
                        help_text="This server fetches posters and photographs of places, keeps up to 1 GB of them, and adds new releases each week. Members can look up titles that it lacks. Most posters are not openly licensed: Wikipedia shows them as fair use, which gives you no right to them. Turning this off deletes the pictures, and keeps the titles.",
                        verbose_name="Get pictures and new titles from Wikipedia",
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="An email or web address. Wikimedia asks for one with every request.",
                        max_length=200,
                        validators=[recommender.models.wikipedia.validate_contact],
                        verbose_name="Your contact address",
                    ),
                ),
                (
                    "free_only",
                    models.BooleanField(
                        default=False,
                        help_text="Places get photographs. Nearly all posters are deleted, or never fetched.",
                        verbose_name="Take openly licensed pictures only",
                    ),
                ),
                ("resting_until", models.DateTimeField(editable=False, null=True)),
                ("releases_checked", models.DateTimeField(editable=False, null=True)),
                ("problem", models.TextField(editable=False)),
            ],
            options={
                "verbose_name": "pictures and new titles",
                "verbose_name_plural": "pictures and new titles",
            },
        ),
        migrations.AddField(
            model_name="item",
            name="added_from_wikidata",
            field=models.DateTimeField(
                blank=True, editable=False, null=True, verbose_name="added from Wikidata"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="emblem",
            field=models.CharField(
                blank=True,
                help_text="A motif, its ground and its ink, such as “shark-fin navy white”.",
                max_length=80,
                validators=[recommender.emblems.emblem.validate_emblem],
                verbose_name="emblem",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="takes_wikipedia_picture",
            field=models.BooleanField(
                default=True,
                help_text="Untick if it is the wrong one.",
                verbose_name="use Wikipedia’s picture",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="wikidata_id",
            field=models.CharField(
                blank=True,
                max_length=16,
                validators=[RegexValidator(r"\AQ[0-9]+\Z", "Give an id such as Q25188.")],
                verbose_name="Wikidata id",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="wikipedia_due",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="wikipedia_picture",
            field=models.JSONField(blank=True, default=dict, editable=False),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["catalogue", "fetch_batch"], name="recommender_catalog_c38ee5_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="wikipediasettings",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_wikipedia"),
        ),
    ]

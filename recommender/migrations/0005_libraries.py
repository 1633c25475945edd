import django.db.models.deletion
from django.db import migrations, models

import recommender.models.libraries


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0004_starter_edition"),
    ]

    operations = [
        migrations.CreateModel(
            name="Library",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=recommender.models.libraries.new_key,
                        editable=False,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("jellyfin", "Jellyfin"), ("plex", "Plex")],
                        default="jellyfin",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        help_text="As this server reaches it, such as http://192.168.1.5:8096.",
                        max_length=200,
                        verbose_name="address",
                    ),
                ),
                (
                    "public_address",
                    models.CharField(
                        blank=True,
                        help_text="Only if phones open Jellyfin at another address.",
                        max_length=200,
                        verbose_name="address for members",
                    ),
                ),
                ("locked_token", models.TextField(editable=False)),
                ("name", models.CharField(editable=False, max_length=100)),
                ("server_id", models.CharField(editable=False, max_length=100)),
                ("sections", models.JSONField(default=dict, editable=False)),
                ("picked", models.JSONField(default=list, editable=False)),
                ("synced", models.DateTimeField(editable=False, null=True)),
                ("problem", models.TextField(editable=False)),
                ("last_heard", models.DateTimeField(editable=False, null=True)),
                ("progress", models.TextField(editable=False)),
                ("is_due", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "Jellyfin or Plex server",
                "verbose_name_plural": "Jellyfin and Plex",
            },
        ),
        migrations.AddField(
            model_name="item",
            name="private_to",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.CreateModel(
            name="Holding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("remote_id", models.CharField(max_length=100)),
                ("poster", models.CharField(blank=True, db_index=True, max_length=32)),
                ("values", models.JSONField(default=dict)),
                ("pitch", models.CharField(blank=True, max_length=300)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.item",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holdings",
                        to="recommender.library",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("library", "item"), name="one_copy_each")
                ],
            },
        ),
    ]

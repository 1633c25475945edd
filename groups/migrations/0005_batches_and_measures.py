from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0004_one_table_of_links"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="round",
            name="everyone_here",
        ),
        migrations.AddField(
            model_name="decision",
            name="batches",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="decision",
            name="criteria_added",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="decision",
            name="is_provisional",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="limit",
            name="verdicts",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="limit",
            name="verdicts_in_force",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="option",
            name="measures",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="rating",
            name="stars",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="turn",
            name="is_new",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="fare",
            name="amount",
            field=models.FloatField(),
        ),
    ]

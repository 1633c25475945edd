from django.db import migrations, models


def flag(model, name, **options):
    return migrations.AddField(model, name, models.BooleanField(default=False, **options))


class Migration(migrations.Migration):
    dependencies = [("groups", "0014_drop_from_watchlists")]

    operations = [
        flag("member", "is_stand_in", editable=False),
        flag("member", "asks_to_step_in", editable=False),
        flag("participation", "chose_to_sit_out"),
        flag("participation", "owes_private_limits"),
        flag("decision", "has_shown_totals", editable=False),
        migrations.AddField(
            "decision", "first_counted", models.DateTimeField(null=True, blank=True, editable=False)
        ),
        flag("diary", "is_done"),
        flag("delivery", "is_under_way"),
        migrations.AddField("delivery", "matter", models.CharField(blank=True, max_length=64)),
        migrations.AddField("outcome", "totals", models.JSONField(default=list)),
        migrations.AddField("outcome", "coming", models.JSONField(default=list)),
    ]

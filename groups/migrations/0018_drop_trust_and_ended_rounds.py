from django.db import migrations, models

STATES = [("asked", "Waiting"), ("final", "Moved"), ("declined", "Declined")]


class Migration(migrations.Migration):
    dependencies = [("groups", "0017_carry_secrets_over")]

    operations = [
        migrations.RemoveField("member", "on_trust_since"),
        migrations.RemoveField("decision", "batches"),
        migrations.RemoveField("round", "ended"),
        migrations.RemoveField("turn", "is_new"),
        migrations.RemoveField("diary", "done_in"),
        migrations.RenameField("decision", "criteria_added", "asked_again"),
        migrations.AlterField(
            "handover", "state", models.CharField(choices=STATES, default="asked", max_length=10)
        ),
    ]

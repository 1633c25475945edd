from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the last, as PostgreSQL alters no table in a transaction that has updated it."""

    dependencies = [("groups", "0022_one_live_room")]

    operations = [
        migrations.RemoveField(model_name="decision", name="terms_version"),
        migrations.RemoveField(model_name="group", name="terms_version"),
        migrations.RemoveField(model_name="group", name="reported_version"),
    ]

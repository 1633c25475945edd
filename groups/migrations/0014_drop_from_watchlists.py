from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("groups", "0013_watchlists_into_sources")]

    operations = [migrations.RemoveField(model_name="decision", name="from_watchlists")]

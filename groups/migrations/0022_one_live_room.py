from django.db import migrations, models
from django.db.models import F
from django.utils import timezone


def keep_unreported_news(apps, schema_editor):
    groups = apps.get_model("groups", "Group").objects.using(schema_editor.connection.alias)
    changed = groups.exclude(reported_version=F("version") + F("chat_version"))
    changed.update(report_due=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("groups", "0021_critiques_need_decisions")]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="version",
            field=models.PositiveBigIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(keep_unreported_news, migrations.RunPython.noop),
    ]

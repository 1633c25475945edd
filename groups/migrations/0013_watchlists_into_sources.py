from django.db import migrations


def carry_over(apps, schema_editor):
    decisions = apps.get_model("groups", "Decision").objects.using(schema_editor.connection.alias)
    decisions.filter(from_watchlists=True).update(source={"kind": "watchlists"})


class Migration(migrations.Migration):
    dependencies = [("groups", "0012_sources")]

    operations = [migrations.RunPython(carry_over)]

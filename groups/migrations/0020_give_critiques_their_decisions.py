from django.db import migrations, models


def give_decisions(apps, schema_editor):
    Critique, Option = (apps.get_model("groups", name) for name in ("Critique", "Option"))
    its_option = Option.objects.filter(pk=models.OuterRef("option"))
    critiques = Critique.objects.using(schema_editor.connection.alias)
    critiques.update(decision=models.Subquery(its_option.values("decision")))


class Migration(migrations.Migration):
    dependencies = [("groups", "0019_wishes_without_options")]

    operations = [migrations.RunPython(give_decisions, migrations.RunPython.noop)]

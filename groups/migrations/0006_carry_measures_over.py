from django.db import migrations
from django.db.models import Exists, OuterRef


def carry_over(apps, schema_editor):
    def rows(name):
        return apps.get_model("groups", name).objects.using(schema_editor.connection.alias)

    for decision in rows("Decision").filter(setup__has_key="within"):
        if total := decision.setup.pop("within"):
            decision.setup["totals"] = [total]
        decision.save(update_fields=["setup"])

    # Whole steps were tapped. The others were imported, from a scale of 0.5 to 5 stars.
    ratings = rows("Rating")
    for step in list(ratings.exclude(step=None).values_list("step", flat=True).distinct()):
        stars = step if step.is_integer() else round(0.5 + (step - 1) * 4.5 / 4, 3)
        ratings.filter(step=step).update(stars=stars)

    # A round's end brought every private limit into force.
    rows("Turn").filter(round__ended=True).update(is_new=False)
    is_running = rows("Round").filter(decision=OuterRef("pk"), ended=False)
    rows("Decision").exclude(Exists(is_running)).update(is_provisional=False)


class Migration(migrations.Migration):
    dependencies = [("groups", "0005_batches_and_measures")]

    operations = [migrations.RunPython(carry_over)]

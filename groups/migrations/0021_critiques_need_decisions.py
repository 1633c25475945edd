from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("groups", "0020_give_critiques_their_decisions")]

    operations = [
        migrations.AlterField(
            "critique",
            "decision",
            models.ForeignKey("groups.decision", models.CASCADE, related_name="critiques"),
        ),
    ]

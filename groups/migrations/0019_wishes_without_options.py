from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("groups", "0018_drop_trust_and_ended_rounds")]

    operations = [
        migrations.AddField(
            "critique",
            "decision",
            models.ForeignKey(
                "groups.decision", models.CASCADE, null=True, related_name="critiques"
            ),
        ),
        migrations.AlterField(
            "critique",
            "option",
            models.ForeignKey("groups.option", models.CASCADE, null=True, related_name="critiques"),
        ),
        migrations.AlterField("listentry", "words", models.CharField(blank=True, max_length=300)),
    ]

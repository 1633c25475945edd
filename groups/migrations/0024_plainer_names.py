from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("groups", "0023_fewer_counters")]

    operations = [
        migrations.RenameField("decision", "preset", "preset_slug"),
        migrations.RenameModel("Diary", "MarkedDays"),
        migrations.RenameModel("Told", "SentNotice"),
        migrations.RenameModel("Deposit", "UploadUsage"),
        migrations.AlterModelOptions(
            name="markeddays",
            options={"verbose_name_plural": "marked days"},
        ),
        migrations.AlterField(
            model_name="markeddays",
            name="decision",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="marked_days", to="groups.decision"
            ),
        ),
        migrations.AlterField(
            model_name="uploadusage",
            name="person",
            field=models.ForeignKey(
                null=True, on_delete=models.CASCADE, related_name="upload_usage", to="groups.person"
            ),
        ),
    ]

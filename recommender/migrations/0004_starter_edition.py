from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0003_ranges"),
    ]

    operations = [
        migrations.AddField(
            model_name="loadedstarter",
            name="edition",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]

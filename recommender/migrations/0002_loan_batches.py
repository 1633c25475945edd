from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="catalogue",
            name="loan_batch",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="item",
            name="loan_batch",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["catalogue", "loan_batch"], name="recommender_catalog_3b3717_idx"
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0002_loan_batches"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attribute",
            name="kind",
            field=models.CharField(
                choices=[
                    ("number", "a number"),
                    ("range", "a range of numbers"),
                    ("choice", "one name"),
                    ("tags", "a list of names"),
                    ("monthly", "twelve numbers, January first"),
                    ("place", "a latitude and a longitude"),
                ],
                max_length=10,
                verbose_name="kind",
            ),
        ),
    ]

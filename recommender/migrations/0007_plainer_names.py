from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("recommender", "0006_copies_and_details")]

    operations = [
        migrations.RemoveIndex(
            model_name="item",
            name="recommender_catalog_3b3717_idx",
        ),
        migrations.RenameField("catalogue", "loan_batch", "tmdb_batch"),
        migrations.RenameField("item", "loan_batch", "tmdb_batch"),
        migrations.RenameField("item", "borrowed", "tmdb_values"),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["catalogue", "tmdb_batch"], name="recommender_catalog_93fd46_idx"
            ),
        ),
    ]

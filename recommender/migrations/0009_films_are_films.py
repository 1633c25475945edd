from django.db import migrations


def mark_films(apps, schema_editor):
    """The slug used to stand for the medium."""
    catalogues = apps.get_model("recommender", "Catalogue").objects
    catalogues.using(schema_editor.connection.alias).filter(slug="films").update(medium="film")


class Migration(migrations.Migration):
    dependencies = [("recommender", "0008_media_and_scales")]
    operations = [migrations.RunPython(mark_films, migrations.RunPython.noop)]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("groups", "0006_carry_measures_over")]

    operations = [migrations.RenameField("critique", "wish", "aim")]

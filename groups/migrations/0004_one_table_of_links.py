from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("groups", "0003_carry_seats_over")]

    operations = [migrations.RemoveField(model_name="person", name="recovery_digest")]

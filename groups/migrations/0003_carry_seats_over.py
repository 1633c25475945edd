from datetime import timedelta

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery
from django.utils import timezone


def carry_over(apps, schema_editor):
    def rows(name):
        return apps.get_model("groups", name).objects.using(schema_editor.connection.alias)

    links = rows("PersonalLink")
    linked = rows("Person").exclude(recovery_digest="").values_list("pk", "recovery_digest")
    links.bulk_create(links.model(person_id=pk, digest=digest) for pk, digest in linked)

    # Until now only a host could end a seat, unless its holder erased their name with it.
    members = rows("Member")
    is_back = members.filter(group=OuterRef("group"), person=OuterRef("person"), removed=None)
    removed = members.exclude(removed=None).exclude(folded_name="")
    removed.exclude(Exists(is_back)).update(is_barred=True)

    handovers = rows("Handover")
    handovers.update(changed=F("created"))
    approved = handovers.filter(state="approved")
    approved.filter(created__lt=timezone.now() - timedelta(days=7)).update(state="final")
    earliest = approved.filter(member=OuterRef("pk")).order_by("created").values("created")[:1]
    members.filter(removed=None).update(on_trust_since=Subquery(earliest))

    group = OuterRef("member__group")
    is_barred = members.filter(group=group, person=OuterRef("asker"), is_barred=True)
    is_outdated = rows("Invite").filter(group=group, created__gt=OuterRef("created"))
    handovers.filter(Exists(is_barred) | Exists(is_outdated), state="asked").delete()


class Migration(migrations.Migration):
    dependencies = [("groups", "0002_seats_and_devices")]

    operations = [migrations.RunPython(carry_over)]

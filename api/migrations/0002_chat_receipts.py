"""Moves the idempotency keys of chat messages to the table of receipts."""

from itertools import islice
from typing import Any

from django.db import migrations


def copy_to_receipts(apps: Any, schema_editor: Any) -> None:
    receipt = apps.get_model("events", "Receipt")
    messages = apps.get_model("api", "Message").objects.exclude(key="")
    rows = messages.values_list("key", "request", "match", "number").iterator()
    while batch := list(islice(rows, 1000)):
        receipt.objects.bulk_create(
            receipt(
                id=bytes.fromhex(key),
                fingerprint=bytes.fromhex(request),
                match=match,
                after_version=number - 1,
                last_version=number,
            )
            for key, request, match, number in batch
        )


class Migration(migrations.Migration):
    dependencies = [("api", "0001_initial"), ("events", "0001_initial")]

    operations = [
        migrations.RunPython(copy_to_receipts),
        migrations.RemoveField(model_name="message", name="request"),
    ]

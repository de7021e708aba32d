from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_invitations"),
    ]

    operations = [
        migrations.AddField(
            model_name="card",
            name="earlier_texts",
            field=models.JSONField(db_default=[]),
        ),
    ]

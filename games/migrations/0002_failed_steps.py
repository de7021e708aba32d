from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="failed_version",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="failures",
            field=models.IntegerField(null=True),
        ),
    ]

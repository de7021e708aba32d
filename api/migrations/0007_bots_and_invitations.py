from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("api", "0006_shares")]

    operations = [
        migrations.AddField(model_name="player", name="is_bot", field=models.BooleanField(db_default=False)),
    ]

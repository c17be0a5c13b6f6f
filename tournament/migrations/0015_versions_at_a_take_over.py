from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0014_skipped_numbers"),
    ]

    operations = [
        migrations.AddField(
            model_name="loss",
            name="versions",
            field=models.JSONField(default=dict),
        ),
    ]

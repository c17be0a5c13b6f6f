from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="stated_turn",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="stud_hand",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="vacated",
            field=models.JSONField(default=list),
        ),
    ]

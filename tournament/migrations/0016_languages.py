from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def _stay_in_english(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """A venue that is in use must not find its screens in another language after an upgrade."""
    apps.get_model("tournament", "Venue").objects.using(editor.connection.alias).update(language="en")


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0015_versions_at_a_take_over"),
    ]

    operations = [
        migrations.AddField(
            model_name="device",
            name="language",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="staff",
            name="language",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="television",
            name="language",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="television",
            name="second_language",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="venue",
            name="language",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="venue",
            name="second_language",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.RunPython(_stay_in_english, migrations.RunPython.noop),
    ]

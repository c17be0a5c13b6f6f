from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournament", "0006_tournament_digits")]
    operations = [
        migrations.RenameModel("Receipt", "StoredReply"),
        migrations.AddField("event", "facts", models.JSONField(null=True)),
        migrations.CreateModel(
            "VenueEvent",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.BigIntegerField()),
                ("caller", models.CharField(max_length=40)),
                ("who", models.CharField(max_length=100)),
                ("device", models.CharField(max_length=100)),
                ("command", models.CharField(max_length=40)),
                ("facts", models.JSONField(null=True)),
            ],
        ),
        # A default is Django's alone, so no table changes.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("tournament", "button_rule", models.CharField(default="dead", max_length=20)),
                migrations.AlterField("tournament", "starting_stack", models.BigIntegerField(default=20000)),
            ]
        ),
    ]

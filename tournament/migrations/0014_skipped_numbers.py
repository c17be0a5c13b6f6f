import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0013_leagues_and_saves"),
    ]

    operations = [
        migrations.CreateModel(
            name="Loss",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("cause", models.CharField(max_length=20)),
                ("at", models.BigIntegerField()),
                ("copied_at", models.BigIntegerField()),
                ("first_event", models.BigIntegerField()),
                ("last_event", models.BigIntegerField()),
                ("last_entry", models.BigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="receipts_skipped_to",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="line",
            name="receipt",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="receipts",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="winner",
            name="receipt",
            field=models.BigIntegerField(),
        ),
        migrations.CreateModel(
            name="ReceiptGap",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first", models.BigIntegerField()),
                ("last", models.BigIntegerField()),
                ("in_play", models.BooleanField()),
                (
                    "loss",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="gaps", to="tournament.loss"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.tournament"
                    ),
                ),
            ],
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0009_a_rooms_week"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="banks_used",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="preset",
            name="settings",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="dead_button_ante",
            field=models.CharField(default="nobody", max_length=20),
        ),
        migrations.AddField(
            model_name="tournament",
            name="decision_seconds",
            field=models.SmallIntegerField(default=30),
        ),
        migrations.AddField(
            model_name="tournament",
            name="first_round_seconds",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="hands_per_game",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rotation",
            field=models.CharField(default="hands", max_length=10),
        ),
        migrations.AddField(
            model_name="tournament",
            name="second_round_seconds",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="shot_clock",
            field=models.CharField(default="off", max_length=20),
        ),
        migrations.AddField(
            model_name="tournament",
            name="shot_clock_at",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="shot_clock_ruling",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="size_steps",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="time_bank_resets",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="time_bank_seconds",
            field=models.SmallIntegerField(default=30),
        ),
        migrations.AddField(
            model_name="tournament",
            name="time_banks",
            field=models.SmallIntegerField(default=4),
        ),
    ]

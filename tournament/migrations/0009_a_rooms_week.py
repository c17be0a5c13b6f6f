import django.db.models.deletion
from django.db import migrations, models

import tournament.models.screens


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0008_venue_address"),
    ]

    operations = [
        migrations.CreateModel(
            name="OpenedDay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fingerprint", models.CharField(max_length=64, unique=True)),
                ("code", models.CharField(max_length=8, unique=True)),
                ("name", models.CharField(max_length=100)),
                ("folded", models.TextField()),
                ("made_at", models.BigIntegerField()),
                ("state", models.CharField(default="waiting", max_length=10)),
                ("held_at", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("weekdays", models.JSONField()),
                ("time", models.CharField(max_length=5)),
                ("first_day", models.DateField()),
                ("last_day", models.DateField(null=True)),
                ("skipped", models.JSONField(default=list)),
                ("template", models.JSONField()),
                ("removed", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="ScreenLook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("theme", models.CharField(default="felt", max_length=20)),
                ("left", models.JSONField(default=tournament.models.screens.usual_left)),
                ("right", models.JSONField(default=tournament.models.screens.usual_right)),
                ("spoken", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Television",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40, unique=True)),
                ("fingerprint", models.CharField(max_length=64, unique=True)),
                ("view", models.CharField(max_length=20, null=True)),
                ("sharing", models.CharField(default="turns", max_length=20)),
                ("sound", models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name="TimedMessage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=200)),
                ("starts_at", models.BigIntegerField()),
                ("ends_at", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("purpose", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=100)),
                ("file", models.CharField(max_length=80)),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="cancelled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="expected",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="reservations",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="reservations_expire",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="seating_open",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts_at",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="venue",
            name="currency",
            field=models.CharField(default="USD", max_length=3),
        ),
        migrations.AddField(
            model_name="venue",
            name="time_zone",
            field=models.CharField(default="", max_length=64),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["starts_at"], name="tournaments_by_start"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["finished_at"], name="tournaments_by_finish"),
        ),
        migrations.AddField(
            model_name="openedday",
            name="tournament",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="opened_day",
                to="tournament.tournament",
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="entry",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tournament.entry"
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.tournament"
            ),
        ),
        migrations.AddField(
            model_name="schedule",
            name="room",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournament.room"
            ),
        ),
        migrations.AddField(
            model_name="openedday",
            name="schedule",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="opened",
                to="tournament.schedule",
            ),
        ),
        migrations.AddField(
            model_name="television",
            name="room",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tournament.room"
            ),
        ),
        migrations.AddField(
            model_name="television",
            name="tournament",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tournament.tournament"
            ),
        ),
        migrations.AddField(
            model_name="timedmessage",
            name="room",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.room"
            ),
        ),
        migrations.AddField(
            model_name="timedmessage",
            name="tournament",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.tournament"
            ),
        ),
        migrations.AddConstraint(
            model_name="openedday",
            constraint=models.UniqueConstraint(fields=("schedule", "day"), name="a_day_opens_once"),
        ),
    ]

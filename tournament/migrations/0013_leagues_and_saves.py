import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0012_exclusion_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportedSave",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tournament.tournament",
                    ),
                ),
                ("mark", models.CharField(max_length=32, unique=True)),
                ("origin", models.CharField(db_index=True, max_length=32)),
                ("progress", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("formula", models.TextField()),
                ("knockout_points", models.BigIntegerField(default=0)),
                ("attendance_points", models.BigIntegerField(default=0)),
                ("shared_knockouts", models.CharField(default="split", max_length=10)),
                ("tied_places", models.CharField(default="higher", max_length=10)),
                ("best", models.IntegerField(null=True)),
                ("drop_worst", models.IntegerField(null=True)),
                ("total", models.CharField(default="sum", max_length=10)),
                ("season_formula", models.TextField(default="")),
                ("tie_break", models.CharField(default="none", max_length=10)),
                ("least_events", models.IntegerField(null=True)),
                ("qualifiers", models.IntegerField(null=True)),
                ("qualifying_points", models.BigIntegerField(null=True)),
                ("first_day", models.DateField(null=True)),
                ("last_day", models.DateField(null=True)),
                ("by_dates", models.BooleanField(default=False)),
                ("schedules", models.JSONField(default=list)),
                ("public", models.BooleanField(default=True)),
                ("imported_as", models.CharField(default="", max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="LeagueEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("counts", models.BooleanField(default=True)),
                ("percent", models.IntegerField(default=100)),
                ("formula", models.TextField(default="")),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="knocked_out_by",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="out_level",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="line",
            name="fund",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="chips_per_point",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="counts_knockouts",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fund_league",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fund_share",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="imported",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="tournament",
            name="smallest_chip",
            field=models.BigIntegerField(default=1),
        ),
        migrations.CreateModel(
            name="ImportedPlayer",
            fields=[
                ("mark", models.CharField(max_length=32, primary_key=True, serialize=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournament.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("points", models.BigIntegerField()),
                ("reason", models.CharField(max_length=200)),
                ("at", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournament.player"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournament.tournament",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="adjustments", to="tournament.league"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="line",
            name="league",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tournament.league",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="final_of",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="finals", to="tournament.league"
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(("league__isnull", False)), fields=["league"], name="lines_by_league"
            ),
        ),
        migrations.AddField(
            model_name="leagueevent",
            name="league",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chosen",
                to="tournament.league",
            ),
        ),
        migrations.AddField(
            model_name="leagueevent",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.tournament"
            ),
        ),
        migrations.AddConstraint(
            model_name="leagueevent",
            constraint=models.UniqueConstraint(fields=("league", "tournament"), name="an_event_once_a_league"),
        ),
    ]

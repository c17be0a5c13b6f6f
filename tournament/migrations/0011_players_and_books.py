import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0010_every_game"),
    ]

    operations = [
        migrations.CreateModel(
            name="DayClose",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(db_index=True)),
                ("starts_at", models.BigIntegerField()),
                ("ends_at", models.BigIntegerField()),
                ("at", models.BigIntegerField()),
                ("closed_by", models.CharField(max_length=100)),
                ("totals", models.JSONField()),
                ("last_lines", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="DistinctPlayers",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.CreateModel(
            name="ExclusionKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tournament.player",
                    ),
                ),
                ("first_name", models.CharField(default="", max_length=100)),
                ("last_name", models.CharField(default="", max_length=100)),
                ("nickname", models.CharField(default="", max_length=100)),
                ("country", models.CharField(default="", max_length=2)),
                ("birth_date", models.DateField(null=True)),
                ("email", models.CharField(default="", max_length=200)),
                ("phone", models.CharField(default="", max_length=40)),
                ("address", models.CharField(default="", max_length=200)),
                ("notes", models.TextField(default="")),
                ("consented_at", models.BigIntegerField(null=True)),
                ("former_names", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="ToldApart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.CreateModel(
            name="Winner",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("receipt", models.IntegerField()),
                ("at", models.BigIntegerField(db_index=True)),
                ("buy_in", models.BigIntegerField()),
                ("kept_until", models.DateField()),
                ("name", models.CharField(default="", max_length=200)),
                ("address", models.CharField(default="", max_length=200)),
                ("country", models.CharField(default="", max_length=2)),
                ("identification", models.CharField(default="", max_length=200)),
                ("tax_number_end", models.CharField(default="", max_length=4)),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="released",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="released_to",
            field=models.CharField(max_length=100, null=True),
        ),
        migrations.AddField(
            model_name="line",
            name="handed_to",
            field=models.CharField(max_length=100, null=True),
        ),
        migrations.AddField(
            model_name="line",
            name="withheld",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="barred_reason",
            field=models.CharField(default="", max_length=200),
        ),
        migrations.AddField(
            model_name="player",
            name="barred_until",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="erased_at",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="has_excluded",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="venue",
            name="cash_limits",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="venue",
            name="city",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="venue",
            name="country",
            field=models.CharField(default="", max_length=2),
        ),
        migrations.AddField(
            model_name="venue",
            name="csv_decimal",
            field=models.CharField(default=".", max_length=1),
        ),
        migrations.AddField(
            model_name="venue",
            name="csv_separator",
            field=models.CharField(default=",", max_length=1),
        ),
        migrations.AddField(
            model_name="venue",
            name="day_ends_at",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="venue",
            name="net_wins",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="venue",
            name="winners_kept_years",
            field=models.SmallIntegerField(default=5),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["at"], name="lines_by_time"),
        ),
        migrations.AddField(
            model_name="distinctplayers",
            name="other",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournament.player"
            ),
        ),
        migrations.AddField(
            model_name="distinctplayers",
            name="player",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournament.player"
            ),
        ),
        migrations.AddField(
            model_name="exclusionkey",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournament.player"
            ),
        ),
        migrations.AddField(
            model_name="toldapart",
            name="excluded",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournament.player"
            ),
        ),
        migrations.AddField(
            model_name="toldapart",
            name="player",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournament.player"
            ),
        ),
        migrations.AddField(
            model_name="winner",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournament.entry"
            ),
        ),
        migrations.AddField(
            model_name="winner",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tournament.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="distinctplayers",
            constraint=models.UniqueConstraint(fields=("player", "other"), name="distinct_once"),
        ),
        migrations.AddIndex(
            model_name="exclusionkey",
            index=models.Index(fields=["key", "player"], name="exclusions_by_key"),
        ),
        migrations.AddConstraint(
            model_name="toldapart",
            constraint=models.UniqueConstraint(fields=("player", "excluded"), name="told_apart_once"),
        ),
        migrations.AddConstraint(
            model_name="winner",
            constraint=models.UniqueConstraint(fields=("tournament", "receipt"), name="one_winner_a_receipt"),
        ),
    ]

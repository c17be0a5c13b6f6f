from django.db import migrations, models

import tournament.models.venue


class Migration(migrations.Migration):
    dependencies = [("tournament", "0007_facts_and_the_venue_log")]
    operations = [
        migrations.AddField("venue", "address", models.CharField(default="", max_length=40)),
        migrations.AddField(
            "venue", "host_name", models.CharField(default=tournament.models.venue.new_host_name, max_length=40)
        ),
    ]

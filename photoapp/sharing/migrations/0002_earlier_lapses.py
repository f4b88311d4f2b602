from django.db import migrations, models


class Migration(migrations.Migration):
    """Every link so far predates its maker's first lapse, so a suspended one is now ended."""

    dependencies = [("sharing", "0001_initial"), ("accounts", "0002_lapses_and_logouts")]

    operations = [
        migrations.AddField(
            model_name="sharelink",
            name="earlier_lapses",
            field=models.PositiveIntegerField(
                default=0,
                help_text="How many its maker had when it was made. The next one ends it.",
            ),
        ),
    ]

from django.db import migrations


class Migration(migrations.Migration):
    """The tables stay, for the search app to take over."""

    dependencies = [('albums', '0001_initial')]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel('Label'), migrations.DeleteModel('Word')],
        ),
    ]

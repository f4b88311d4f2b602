from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('people', '0003_placements'),
    ]

    operations = [
        migrations.AddField(
            model_name='reclustering',
            name='trial',
            field=models.JSONField(help_text='How it did on hidden confirmed faces.', null=True),
        ),
    ]

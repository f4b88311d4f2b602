import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('library', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Clip',
            fields=[
                ('photo', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='clip', serialize=False, to='library.photo')),
                ('offset', models.PositiveBigIntegerField(default=0, help_text='Where in the file it starts.')),
                ('browser_type', models.CharField(blank=True, help_text='If browsers play it.', max_length=20)),
                ('paused_until', models.DateTimeField(help_text='A disk was away or full.', null=True)),
                ('searched_for', models.CharField(blank=True, help_text='Version and models.', max_length=60)),
                ('searched_until', models.FloatField(default=0, help_text='Where that search goes on.')),
                ('search_attempts', models.PositiveSmallIntegerField(default=0)),
                ('copy_urgency', models.SmallIntegerField(choices=[(0, 'No copy is waiting to be made'), (1, 'It only brings a photo to life'), (2, 'Video'), (3, 'Someone wants to watch it')], db_index=True, default=0)),
                ('copy_attempts', models.PositiveSmallIntegerField(default=0)),
                ('copy_problem', models.TextField(blank=True, help_text='Why no copy can be made.')),
            ],
        ),
        migrations.CreateModel(
            name='LiveHalf',
            fields=[
                ('photo', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='library.photo')),
                ('identifier', models.CharField(db_index=True, max_length=36)),
            ],
        ),
    ]

import django.db.models.deletion
import photoapp.accounts.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('albums', '0001_initial'),
        ('people', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='ShareLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=photoapp.accounts.models.new_token, max_length=32, unique=True)),
                ('title', models.CharField(default='Shared photos', max_length=200)),
                ('password', models.CharField(blank=True, help_text='Hashed.', max_length=128)),
                ('last_day', models.DateField(blank=True, null=True)),
                ('shows_names', models.BooleanField(default=False)),
                ('shows_places', models.BooleanField(default=False)),
                ('gives_originals', models.BooleanField(default=False)),
                ('revoked', models.BooleanField(default=False)),
                ('album', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='albums.album')),
                ('creator', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='people.person')),
            ],
        ),
    ]

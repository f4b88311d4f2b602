import django.db.models.deletion
import django.utils.timezone
import photoapp.library.fields
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Correction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('summary', models.TextField()),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
                ('undone', models.BooleanField(default=False)),
                ('changes', models.JSONField(help_text='For each photo, its id and its fields before and after.')),
                ('member', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Folder',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', photoapp.library.fields.PathField(unique=True)),
                ('problem', models.TextField(blank=True, help_text='Why the last scan stopped, if it did.')),
                ('scanned', models.DateTimeField(null=True)),
                ('drives', models.JSONField(default=list, help_text='Where drives were mounted inside it.')),
                ('owner', models.ForeignKey(help_text='The member who keeps it private.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='folders', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Photo',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(help_text='SHA-256 of the file.', max_length=64, unique=True)),
                ('first_digest', models.CharField(db_index=True, help_text='Before any edit.', max_length=64)),
                ('sketch', models.BinaryField(db_index=True, help_text='Its pixels, reduced to a few.')),
                ('kind', models.CharField(default='photo', max_length=10)),
                ('name', models.TextField(help_text='The name of the file that it was read from.')),
                ('width', models.PositiveIntegerField()),
                ('height', models.PositiveIntegerField()),
                ('turns', models.SmallIntegerField(default=0, help_text='Clockwise quarter turns made in Kindred. Size and faces follow them.')),
                ('taken', photoapp.library.fields.WallTimeField()),
                ('taken_source', models.CharField(max_length=20)),
                ('utc_offset', models.SmallIntegerField(help_text='Minutes east of UTC.', null=True)),
                ('lat', models.FloatField(null=True)),
                ('lon', models.FloatField(null=True)),
                ('caption', models.TextField(blank=True)),
                ('caption_corrected', models.BooleanField(default=False, help_text='It was typed in Kindred.')),
                ('people_hints', models.JSONField(default=list, help_text='Who its tags say is in it somewhere.')),
                ('albums_read', models.JSONField(default=list, help_text='The albums that its files named.')),
                ('keywords', models.JSONField(default=list)),
                ('rating', models.SmallIntegerField(null=True)),
                ('duration', models.FloatField(help_text="A video's length in seconds.", null=True)),
                ('stereo', models.CharField(blank=True, help_text="How a video's frame holds two views: sides or stacked.", max_length=10)),
                ('missing', models.BooleanField(default=False, help_text='None of its files is there now.')),
                ('private', models.BooleanField(default=False, help_text='It lies only in private folders.')),
                ('archived', models.BooleanField(default=False, help_text='Left off the timeline.')),
                ('trashed', models.DateTimeField(null=True)),
                ('face_models', models.CharField(help_text='The models that searched it.', max_length=20)),
                ('added', models.DateTimeField(default=django.utils.timezone.now)),
                ('indexed', models.BooleanField(db_index=True, default=False, help_text='Cleared when its date, place or words change.')),
                ('still', models.ForeignKey(db_index=False, help_text='The Live Photo whose clip this is.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='live_clips', to='library.photo')),
            ],
        ),
        migrations.CreateModel(
            name='File',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('directory', photoapp.library.fields.PathField()),
                ('name', photoapp.library.fields.PathField()),
                ('size', models.PositiveBigIntegerField()),
                ('modified_ns', models.BigIntegerField()),
                ('sidecars', models.BigIntegerField(default=0, help_text='Changes when any of its sidecars does.')),
                ('digest', models.CharField(db_index=True, help_text='SHA-256 when last read.', max_length=64)),
                ('status', models.CharField(choices=[('new', 'New'), ('ok', 'Ok'), ('missing', 'Missing'), ('unreadable', 'Unreadable')], default='new', max_length=10)),
                ('reason', models.TextField(blank=True, help_text='Why it, or some of its tags, cannot be read.')),
                ('queued', models.BooleanField(default=True, help_text='It is waiting to be read.')),
                ('worker', models.CharField(blank=True, max_length=32)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('folder', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='files', to='library.folder')),
                ('photo', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='files', to='library.photo')),
            ],
        ),
        migrations.AddIndex(
            model_name='photo',
            index=models.Index(fields=['taken', 'id'], name='library_pho_taken_ab1e98_idx'),
        ),
        migrations.AddIndex(
            model_name='photo',
            index=models.Index(condition=models.Q(('still__isnull', False)), fields=['still'], name='live_clips'),
        ),
        migrations.AddIndex(
            model_name='file',
            index=models.Index(condition=models.Q(('queued', True)), fields=['worker', 'attempts', 'id'], name='queued_files'),
        ),
        migrations.AddConstraint(
            model_name='file',
            constraint=models.UniqueConstraint(fields=('directory', 'name'), name='one_row_a_path'),
        ),
    ]

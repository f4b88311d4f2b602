import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('jobs', '0001_initial'),
        ('library', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Face',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('origin', models.CharField(choices=[('detected', 'Detected'), ('drawn', 'Drawn in Kindred or in another program'), ('unseen', 'In the photo, with no face to see')], default='detected', max_length=10)),
                ('x', models.FloatField()),
                ('y', models.FloatField()),
                ('w', models.FloatField()),
                ('h', models.FloatField()),
                ('start', models.FloatField(help_text='In a video, the second at which it appears.', null=True)),
                ('end', models.FloatField(null=True)),
                ('glimpses', models.JSONField(help_text='In a video, [second, x, y, w, h] of its best views, the best first.', null=True)),
                ('model', models.CharField(blank=True, help_text='What made the vector.', max_length=20)),
                ('quality', models.FloatField(default=0)),
                ('grouping', models.SmallIntegerField(choices=[(0, 'New'), (1, 'Fitted to the groups of its day'), (2, 'Part of a full clustering')], db_index=True, default=0)),
                ('confirmed', models.BooleanField(default=False)),
                ('dismissed', models.BooleanField(default=False, help_text='Not a face.')),
                ('rejected', models.JSONField(help_text='The people whom it is not.', null=True)),
                ('exemplar', models.BooleanField(default=False, help_text='It helps to stand for its person.')),
                ('guess', models.BigIntegerField(help_text='The person most worth asking about.', null=True)),
                ('doubt', models.FloatField(default=0, help_text='The errors that asking should fix.')),
                ('vector', models.BinaryField(default=b'')),
                ('photo', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='faces', to='library.photo')),
            ],
        ),
        migrations.CreateModel(
            name='Recognition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('active', models.CharField(choices=[('sface', 'YuNet and SFace'), ('builtin', 'Built-in models')], default='builtin', max_length=20)),
                ('setting', models.TextField(default='unread', help_text='KINDRED_MODELS when last read.')),
                ('problem', models.TextField(blank=True, help_text='Why the better models are not in use.')),
            ],
        ),
        migrations.CreateModel(
            name='Chip',
            fields=[
                ('face', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='people.face')),
                ('jpeg', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(choices=[('answer', 'Given in Kindred'), ('tag', "Read from a file's face tags")], default='answer', max_length=10)),
                ('summary', models.TextField()),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
                ('undone', models.DateTimeField(null=True)),
                ('moves', models.BinaryField(default=b'', help_text='The faces that it regrouped.')),
                ('member', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('undone_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='PairEvidence',
            fields=[
                ('pk', models.CompositePrimaryKey('first_id', 'second_id', blank=True, editable=False, primary_key=True, serialize=False)),
                ('version', models.CharField(max_length=40)),
                ('record', models.BinaryField()),
                ('first', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='people.face')),
                ('second', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='people.face')),
            ],
        ),
        migrations.CreateModel(
            name='Person',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=200)),
                ('name_key', models.TextField(blank=True, db_index=True)),
                ('born', models.DateField(null=True)),
                ('hidden', models.BooleanField(default=False, help_text='Left off the People page.')),
                ('ignored', models.BooleanField(default=False, help_text='A stranger: never asked about.')),
                ('size', models.PositiveIntegerField(db_index=True, default=0)),
                ('confirmed_size', models.PositiveIntegerField(default=0)),
                ('match_gain', models.FloatField(db_index=True, default=0)),
                ('cover', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='people.face')),
                ('match', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='people.person')),
                ('merged_into', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='merged', to='people.person')),
                ('portrait', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='people.face')),
                ('unsettled_by', models.ForeignKey(help_text='An answer that has yet to spread through the whole library.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='people.decision')),
            ],
            options={
                'verbose_name_plural': 'people',
            },
        ),
        migrations.AddField(
            model_name='face',
            name='person',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='faces', to='people.person'),
        ),
        migrations.CreateModel(
            name='Edit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('field', models.CharField(db_index=True, max_length=20)),
                ('value', models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True)),
                ('decision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='edits', to='people.decision')),
                ('person', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='edits', to='people.person')),
            ],
        ),
        migrations.CreateModel(
            name='Constraint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('is', 'The face is the person'), ('is not', 'The face is not the person'), ('not a face', 'Not A Face'), ('apart', 'The two people differ'), ('unsure', 'Asked, and not known')], max_length=10)),
                ('face', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='constraints', to='people.face')),
                ('decision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='constraints', to='people.decision')),
                ('other', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='people.person')),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='constraints', to='people.person')),
            ],
        ),
        migrations.CreateModel(
            name='Reclustering',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('method', models.CharField(choices=[('auto', 'Automatic'), ('vlm', 'Visual language model'), ('ncut', 'Constrained NCut')], default='auto', max_length=10)),
                ('people', models.PositiveIntegerField(blank=True, null=True)),
                ('preview', models.BooleanField(default=False, help_text='Wait for approval before applying.')),
                ('state', models.CharField(choices=[('computing', 'Computing'), ('preview', 'Waiting for you'), ('applied', 'Applied'), ('discarded', 'Discarded'), ('rolled back', 'Rolled Back')], default='computing', max_length=12)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('as_of', models.DateTimeField(help_text='Later answers outrank its moves.', null=True)),
                ('move_count', models.PositiveIntegerField(default=0)),
                ('moves', models.BinaryField(default=b'')),
                ('job', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='jobs.job')),
                ('member', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('person', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='people.person')),
            ],
        ),
        migrations.AddIndex(
            model_name='face',
            index=models.Index(fields=['person', 'confirmed', 'photo'], name='people_face_person__214476_idx'),
        ),
        migrations.AddIndex(
            model_name='face',
            index=models.Index(condition=models.Q(('exemplar', True)), fields=['person'], name='exemplars'),
        ),
        migrations.AddIndex(
            model_name='face',
            index=models.Index(condition=models.Q(('rejected__isnull', False)), fields=['person'], name='rejected'),
        ),
        migrations.AddIndex(
            model_name='face',
            index=models.Index(fields=['guess', 'doubt'], name='people_face_guess_0d47e9_idx'),
        ),
        migrations.AddIndex(
            model_name='face',
            index=models.Index(fields=['doubt'], name='people_face_doubt_ba86c7_idx'),
        ),
        migrations.AddIndex(
            model_name='constraint',
            index=models.Index(fields=['kind', 'person'], name='people_cons_kind_b6218e_idx'),
        ),
    ]

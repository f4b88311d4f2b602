import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('library', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Album',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=200)),
                ('description', models.TextField(blank=True, max_length=5000)),
                ('order', models.CharField(choices=[('oldest', 'Oldest first'), ('newest', 'Newest first'), ('arranged', 'As arranged')], default='oldest', max_length=10)),
                ('search', models.TextField(blank=True, help_text='With people given by id, to outlive renaming.')),
                ('imported_as', models.TextField(blank=True, help_text='Its title in the program it came from.')),
                ('changed', models.DateTimeField(default=django.utils.timezone.now)),
                ('deleted', models.BooleanField(default=False)),
                ('cover', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='library.photo')),
                ('creator', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('removed', models.BooleanField(default=False)),
                ('album', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='albums.album')),
                ('photo', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='library.photo')),
            ],
        ),
        migrations.CreateModel(
            name='Favourite',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('photo', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='favourites', to='library.photo')),
            ],
        ),
        migrations.CreateModel(
            name='Label',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('town', 'Town'), ('city', 'City'), ('region', 'Region'), ('country', 'Country'), ('keyword', 'Keyword')], max_length=10)),
                ('text', models.TextField()),
                ('key', models.TextField(help_text='Its folded words, each after a space.')),
                ('photos', models.ManyToManyField(related_name='labels', to='library.photo')),
            ],
        ),
        migrations.CreateModel(
            name='Word',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('spelling', models.BinaryField()),
                ('photo', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='library.photo')),
            ],
        ),
        migrations.AddConstraint(
            model_name='album',
            constraint=models.UniqueConstraint(condition=models.Q(('imported_as', ''), _negated=True), fields=('imported_as',), name='imported_once'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['album', 'position', 'photo'], name='albums_entr_album_i_6444c7_idx'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['album', 'photo', 'removed'], name='albums_entr_album_i_5b5e84_idx'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('album', 'photo'), name='once_an_album'),
        ),
        migrations.AddConstraint(
            model_name='favourite',
            constraint=models.UniqueConstraint(fields=('member', 'photo'), name='favourite_once'),
        ),
        migrations.AddConstraint(
            model_name='label',
            constraint=models.UniqueConstraint(fields=('kind', 'text'), name='label_once'),
        ),
        migrations.AddIndex(
            model_name='word',
            index=models.Index(fields=['spelling', 'photo'], name='albums_word_spellin_8b7f6c_idx'),
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over the tables that the albums app made, with their rows."""

    dependencies = [
        ('albums', '0002_search_moves_out'),
        ('library', '0001_initial'),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name='Label',
                    fields=[
                        ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                        ('kind', models.CharField(choices=[('town', 'Town'), ('city', 'City'), ('region', 'Region'), ('country', 'Country'), ('keyword', 'Keyword')], max_length=10)),
                        ('text', models.TextField()),
                        ('key', models.TextField(help_text='Its folded words, each after a space.')),
                        ('photos', models.ManyToManyField(related_name='labels', to='library.photo')),
                    ],
                    options={
                        'db_table': 'albums_label',
                        'constraints': [models.UniqueConstraint(fields=('kind', 'text'), name='label_once')],
                    },
                ),
                migrations.CreateModel(
                    name='Word',
                    fields=[
                        ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                        ('spelling', models.BinaryField()),
                        ('photo', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='library.photo')),
                    ],
                    options={
                        'db_table': 'albums_word',
                        'indexes': [models.Index(fields=['spelling', 'photo'], name='albums_word_spellin_8b7f6c_idx')],
                    },
                ),
            ],
        ),
        migrations.AlterModelTable('label', None),
        migrations.AlterModelTable('word', None),
        migrations.RenameIndex('word', new_name='search_word_spellin_11376f_idx', old_name='albums_word_spellin_8b7f6c_idx'),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('albums', '0002_search_moves_out'),
        ('library', '0003_one_queue'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='album',
            name='imported_once',
        ),
        migrations.AddField(
            model_name='album',
            name='private',
            field=models.BooleanField(default=False, help_text='Only its owner sees it.'),
        ),
        migrations.AlterField(
            model_name='album',
            name='creator',
            field=models.ForeignKey(help_text="Its owner. One that the family's files name has none.", null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name='album',
            constraint=models.UniqueConstraint(condition=models.Q(models.Q(('imported_as', ''), _negated=True), ('creator', None)), fields=('imported_as',), name='imported_once'),
        ),
        migrations.AddConstraint(
            model_name='album',
            constraint=models.UniqueConstraint(condition=models.Q(('imported_as', ''), _negated=True), fields=('imported_as', 'creator'), name='imported_once_a_member'),
        ),
    ]

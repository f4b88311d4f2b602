from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('library', '0002_stages'),
        ('videos', '0002_stages'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='file',
            name='attempts',
        ),
        migrations.RemoveField(
            model_name='file',
            name='queued',
        ),
        migrations.RemoveField(
            model_name='file',
            name='worker',
        ),
        migrations.RemoveField(
            model_name='photo',
            name='face_models',
        ),
        migrations.RemoveField(
            model_name='photo',
            name='indexed',
        ),
    ]

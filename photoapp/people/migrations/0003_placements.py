import struct
from collections import defaultdict
from itertools import islice

import django.db.models.deletion
from django.db import migrations, models


def write_placements(apps, editor):
    """Decisions and runs kept their moves. Whatever else moved a face left a gap between those."""
    decisions, runs, faces, placements = (
        apps.get_model("people", name).objects.using(editor.connection.alias)
        for name in ("Decision", "Reclustering", "Face", "Placement")
    )
    causes = [(each.made, each.moves, {"decision_id": each.pk}, each.undone) for each in decisions]
    causes += [(run.as_of, run.moves, {"run_id": run.pk}, None) for run in runs.filter(state="applied")]
    trails = defaultdict(list)
    for _, moves, cause, undone in sorted(causes, key=lambda cause: cause[0]):
        for face, before, after in struct.iter_unpack("<qqq", bytes(moves)):
            trails[face].append((before, after, cause, undone))

    def steps(face, now):
        at = 0
        for before, after, cause, undone in trails.get(face, ()):
            if before != at and not undone:
                yield at, before, {}
            yield before, after, cause
            at = at if undone else after
        if at != now:
            yield at, now, {}

    rows = (
        placements.model(face_id=face, person_id=after or None, was_loose=not before, **cause)
        for face, person in list(faces.values_list("pk", "person"))
        for before, after, cause in steps(face, person or 0)
    )
    while batch := list(islice(rows, 5000)):
        placements.bulk_create(batch)
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):

    dependencies = [
        ('people', '0002_recovery'),
    ]

    operations = [
        migrations.AlterField(
            model_name='reclustering',
            name='as_of',
            field=models.DateTimeField(help_text='When it read the faces, or was applied.', null=True),
        ),
        migrations.CreateModel(
            name='Placement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('was_loose', models.BooleanField(help_text='It then takes the face from no group.')),
                ('decision', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='placements', to='people.decision')),
                ('face', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='placements', to='people.face')),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='placements', to='people.person')),
                ('run', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='people.reclustering')),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('decision__isnull', False)), fields=['decision'], name='spread_by')],
            },
        ),
        migrations.RunPython(write_placements),
        migrations.RemoveField(model_name='decision', name='moves'),
    ]

"""Albums were hidden by what they held. Each that was hidden becomes its owner's own."""

from django.db import migrations
from django.db.models import Q

from photoapp.search.parsing import parse
from photoapp.search.terms import Term, Vocabulary
from photoapp.search.words import phrase_key

SEEN_BY_ALL = Q(missing=False, private=False, trashed=None, top=None)


class StoredVocabulary(Vocabulary):
    """Reads a stored search against the tables as they are at this step."""

    people = []

    def __init__(self, rows, creator_id):
        super().__init__(None, stored=True)
        self.rows, self.creator_id = rows, creator_id

    def people_by_id(self, ids, stored):
        people = self.rows("people.Person").filter(pk__in=ids).values_list("pk", "merged_into")
        faces = self.rows("people.Face").filter(person__in=[now or pk for pk, now in people])
        return Term("people", "", stored, stored, lambda: Q(pk__in=faces.values("photo")))

    def kind(self, word):
        if word in ("favourite", "favourites", "favorite", "favorites"):
            liked = self.rows("albums.Favourite").filter(member=self.creator_id)
            return Term("heart", "", word, word, lambda: Q(pk__in=liked.values("photo")))
        return super().kind(word)

    def found_by(self, word):
        titles = self.rows("albums.Album").filter(deleted=False, search="").values_list("pk", "title")
        albums = [pk for pk, title in titles if f" {word}" in phrase_key(title)]
        entries = self.rows("albums.Entry").filter(album__in=albums, removed=False)
        start = word.encode()
        words = self.rows("search.Word").filter(spelling__gte=start, spelling__lt=start + b"\xff")
        return words.values("photo").union(entries.values("photo"), all=True)


def keep_private(apps, editor):
    def rows(model):
        return apps.get_model(model)._default_manager.using(editor.connection.alias)

    for album in list(rows("albums.Album").order_by("pk")):
        if album.search:
            found = parse(album.search, StoredVocabulary(rows, album.creator_id)).condition()
            photos = rows("library.Photo").filter(found)
            # A photo with no file left is marked private too, though nobody chose that.
            is_hidden = photos.filter(private=True, files__folder__owner__isnull=False).exists()
        else:
            photos = rows("library.Photo").filter(entries__album=album.pk)
            is_hidden = photos.exists()
        if not is_hidden or photos.filter(SEEN_BY_ALL).exists():
            continue
        if album.creator_id:
            rows("albums.Album").filter(pk=album.pk).update(private=True)
        elif not album.search:
            share_out(album, rows)
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


def share_out(album, rows):
    """Give an imported album to the owner of its photos, and any further owner one of their own."""
    entries = rows("albums.Entry").filter(album=album.pk)
    private = entries.filter(photo__private=True)
    owners = sorted(set(private.values_list("photo__files__folder__owner", flat=True)) - {None})
    if not owners:
        return
    first, *others = owners
    rows("albums.Album").filter(pk=album.pk).update(creator=first, private=True)
    for owner in others:
        album.pk, album.creator_id, album.private = None, owner, True
        rows("albums.Album").bulk_create([album])
        theirs = list(private.filter(photo__files__folder__owner=owner).distinct())
        for entry in theirs:
            entry.pk, entry.album_id = None, album.pk
        rows("albums.Entry").bulk_create(theirs)
    private.filter(photo__files__folder__owner__in=others).exclude(
        photo__files__folder__owner=first
    ).delete()


class Migration(migrations.Migration):

    dependencies = [
        ('albums', '0003_owners'),
        ('library', '0003_one_queue'),
        ('people', '0002_recovery'),
        ('search', '0001_initial'),
    ]

    operations = [migrations.RunPython(keep_private)]

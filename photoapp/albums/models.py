from typing import Any

from django.conf import settings
from django.db import models
from django.dispatch import receiver
from django.utils import timezone

from photoapp.library.audiences import joined_twin
from photoapp.library.models import Photo

TITLE_LENGTH = 200


class Album(models.Model):
    """Photos that someone gathered or, in a smart album, whatever its search finds."""

    class Order(models.TextChoices):
        OLDEST = "oldest", "Oldest first"
        NEWEST = "newest", "Newest first"
        ARRANGED = "arranged", "As arranged"

    title = models.CharField(max_length=TITLE_LENGTH)
    description = models.TextField(blank=True, max_length=5000)
    order = models.CharField(max_length=10, choices=Order, default=Order.OLDEST)
    cover = models.ForeignKey(Photo, models.SET_NULL, null=True, related_name="+")
    search = models.TextField(blank=True, help_text="With people given by id, to outlive renaming.")
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Its owner. One that the family's files name has none.",
    )
    private = models.BooleanField(default=False, help_text="Only its owner sees it.")
    imported_as = models.TextField(blank=True, help_text="Its title in the program it came from.")
    changed = models.DateTimeField(default=timezone.now)
    deleted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["imported_as"],
                condition=~models.Q(imported_as="") & models.Q(creator=None),
                name="imported_once",
            ),
            models.UniqueConstraint(
                fields=["imported_as", "creator"],
                condition=~models.Q(imported_as=""),
                name="imported_once_a_member",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def orders(self) -> list[tuple[str, str]]:
        """What fills itself cannot be arranged by hand."""
        return [o for o in self.Order.choices if not (self.search and o[0] == self.Order.ARRANGED)]


class Entry(models.Model):
    """A photo's place in an album."""

    album = models.ForeignKey(Album, models.CASCADE, related_name="entries", db_index=False)
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="entries")
    position = models.PositiveIntegerField()
    # The row stays, so that Undo finds its place and a second import does not bring it back.
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["album", "photo"], name="once_an_album")]
        indexes = [
            models.Index(fields=["album", "position", "photo"]),
            models.Index(fields=["album", "photo", "removed"]),
        ]

    def __str__(self) -> str:
        return f"Photo {self.photo_id} in album {self.album_id}"


class Revision(models.Model):
    """One edit or arrangement of an album, kept so that it can be undone."""

    album = models.ForeignKey(Album, models.CASCADE, related_name="revisions")
    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    before = models.JSONField(help_text="The album's fields that it wrote, as they were.")
    after = models.JSONField()
    move = models.JSONField(default=dict, help_text="Empty unless it moved photos.")
    places = models.JSONField(default=list, help_text="The positions that the move overwrote.")

    def __str__(self) -> str:
        return f"Revision {self.pk} of album {self.album_id}"


class Favourite(models.Model):
    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="favourites")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "photo"], name="favourite_once")]

    def __str__(self) -> str:
        return f"Photo {self.photo_id}, a favourite of member {self.member_id}"


@receiver(joined_twin)
def follow_to_twin(photo: Photo, twin: Photo, is_kept: bool, **_: Any) -> None:
    favourites, albums = photo.favourites.all(), Album.objects.all()
    if is_kept:
        favourites = favourites.filter(member=twin.owner_id)
        albums = albums.filter(private=True, creator=twin.owner_id)
    favourites.exclude(member__in=twin.favourites.values("member")).update(photo=twin)
    photo.entries.filter(album__in=albums.exclude(entries__photo=twin)).update(photo=twin)
    albums.filter(cover=photo).update(cover=twin)

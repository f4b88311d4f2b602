"""Newest-first order, entered at any photo for the same cost."""

from django.db.models import QuerySet

from photoapp.library.models import Photo


def newest_first(photos: QuerySet[Photo]) -> QuerySet[Photo]:
    return photos.order_by("-taken", "-pk")


def older_than(photo: Photo, photos: QuerySet[Photo]) -> QuerySet[Photo]:
    older = photos.filter(taken__lte=photo.taken).exclude(taken=photo.taken, pk__gte=photo.pk)
    return newest_first(older)


def newer_than(photo: Photo, photos: QuerySet[Photo]) -> QuerySet[Photo]:
    newer = photos.filter(taken__gte=photo.taken).exclude(taken=photo.taken, pk__lte=photo.pk)
    return newer.order_by("taken", "pk")

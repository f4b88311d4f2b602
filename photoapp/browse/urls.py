from django.urls import path

from photoapp.browse.views import albums, grids, search, selections, viewer

urlpatterns = [
    path("", grids.timeline, name="timeline"),
    path("photos/more/", grids.more, name="more_photos"),
    path("photos/months/", grids.months, name="months"),
    path("photos/change/", selections.change, name="change_photos"),
    path("photos/undo/<token>/", selections.undo, name="undo_change"),
    path("photos/download/", selections.download, name="download_photos"),
    path("photos/<int:photo_id>/", viewer.photo, name="photo"),
    path("photos/<int:photo_id>/download/", viewer.download, name="download"),
    path("corrections/date/", selections.correct, {"kind": "date"}, name="correct_date"),
    path("corrections/caption/", selections.correct, {"kind": "caption"}, name="correct_caption"),
    path("corrections/rotate/", selections.correct, {"kind": "rotate"}, name="rotate"),
    path(
        "corrections/<int:correction_id>/undo/", selections.undo_correction, name="undo_correction"
    ),
    path("people/<int:person_id>/", grids.person, name="person"),
    path("people/<int:person_id>/companions/", grids.companions, name="companions"),
    path("search/", search.search, name="search"),
    path("search/suggestions/", search.suggestions, name="suggest_searches"),
    path("albums/", albums.albums, name="albums"),
    path("albums/favourites/", grids.shelf, {"name": "favourites"}, name="favourites"),
    path("albums/on-this-day/", grids.shelf, {"name": "today"}, name="on_this_day"),
    path("albums/archive/", grids.shelf, {"name": "archive"}, name="archive"),
    path("albums/trash/", grids.shelf, {"name": "trash"}, name="trash"),
    path("albums/folders/", grids.folders, name="browse_folders"),
    path("albums/folders/<int:folder_id>/", grids.folder, name="browse_folder"),
    path("albums/new/", albums.create, name="create_album"),
    path("albums/choices/", albums.choices, name="album_choices"),
    path("albums/arrange/", selections.arrange, name="arrange_album"),
    path("albums/cover/", selections.cover, name="choose_album_cover"),
    path("albums/<int:album_id>/", albums.album, name="album"),
    path("albums/<int:album_id>/cover/", albums.cover, name="album_cover"),
    path("albums/<int:album_id>/download/", albums.download, name="album_zip"),
    path("albums/<int:album_id>/edit/", albums.edit, name="edit_album"),
    path("albums/<int:album_id>/undo/<int:revision_id>/", albums.undo, name="undo_revision"),
    path("albums/<int:album_id>/delete/", albums.delete, name="delete_album"),
    path("albums/<int:album_id>/restore/", albums.restore, name="restore_album"),
]

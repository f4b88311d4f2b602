"""Run by `shell`: upgrades albums from before they had owners, in a database of another alias."""

import json
import os
from datetime import datetime
from itertools import count

from django.db import connections, transaction
from django.db.migrations.executor import MigrationExecutor

BEFORE = [("albums", "0002_search_moves_out"), ("library", "0003_one_queue")]
BEFORE += [("people", "0002_recovery"), ("search", "0001_initial")]
AFTER = [("albums", "0004_keep_hidden_albums_private")]

connections.settings["old"] = connections.settings["default"] | json.loads(os.environ["OLD"])
database, numbers = connections["old"], count()
apps = MigrationExecutor(database).migrate(BEFORE).apps


def make(model, **fields):
    return apps.get_model(model)._default_manager.using("old").create(**fields)


def photo(owner=None, word="", year=2020, **fields):
    name = str(next(numbers))
    fields |= {"digest": name, "width": 1, "height": 1, "taken": datetime(year, 1, 1)}
    made = make("library.Photo", private=bool(owner), **fields)
    folder = make("library.Folder", path=name, owner=owner)
    make("library.File", photo=made, folder=folder, directory=name, name="", size=1, modified_ns=1)
    make("search.Word", photo=made, spelling=word.encode())
    return made


def album(title, *photos, **fields):
    made = make("albums.Album", title=title, **fields)
    for position, each in enumerate(photos):
        make("albums.Entry", album=made, photo=each, position=position)


mum, ben = (make("accounts.Member", username=name, login_key=name) for name in ("Mum", "Ben"))
familys, mums, bens = photo(word="beach"), photo(mum), photo(ben, "ring", 1999)
sam = make("people.Person", name="Sam")
make("people.Face", photo=bens, person=sam, x=0, y=0, w=1, h=1)
make("albums.Favourite", photo=bens, member=ben)
album("Mixed", familys, bens, creator=ben)
album("Hidden", bens, creator=ben)
album("Empty", creator=ben)
album("Imported", familys, bens, imported_as="a")
album("Imported privately", bens, imported_as="b")
album("Imported by both", mums, bens, imported_as="c")
album("Unplugged", photo(missing=True), imported_as="d")
for words in ('"ring"', '"hidden"', "1999", "favourites", f"person:{sam.pk}"):
    album(f"Private {words}", search=words, creator=ben)
for words in ('"ring" or "beach"', '"nothing"', "without 1999"):
    album(f"Open {words}", search=words, creator=ben)

with database.constraint_checks_disabled(), transaction.atomic("old"):
    apps = MigrationExecutor(database).migrate(AFTER).apps
    database.cursor().execute("ALTER TABLE albums_album ADD COLUMN later integer")

own = apps.get_model("albums.Album").objects.using("old").filter(private=True)
print(json.dumps(sorted([one.title, one.creator.username, one.entries.count()] for one in own)))

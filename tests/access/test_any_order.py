"""Whatever a family does, in any order, nobody is sent a word or a picture that is not theirs.

Set KINDRED_TEST_STORIES to the number of stories for a long run.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.core.management import call_command
from django.test import Client
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from photoapp.accounts.models import Member
from photoapp.albums.models import Album
from photoapp.formats.tags import Region
from photoapp.formats.writing import write_names
from photoapp.ingest.scanning import remove_folder
from photoapp.library.access import visible_photos
from photoapp.library.folders import add_folder
from photoapp.library.models import File, Folder
from photoapp.maintenance.backups import back_up
from photoapp.maintenance.restoring import restore
from photoapp.sharing.models import ShareLink
from tests.access.household import FAMILY, PICTURES, Copy, Model, content, crawl
from tests.library.archives import LEFT, SIZE
from tests.making import scan_all
from tests.uploads.sending import send

ROLES = {"Mum": "admin", "Ben": "member", "Cai": "member"}
members, pictures = st.sampled_from(list(ROLES)), st.integers(0, len(PICTURES) - 1)
choices = st.integers(0, 99)


def one_of(things, choice):
    return things[choice % len(things)] if things else None


class Household(RuleBasedStateMachine):
    """Ben has a private folder inside the family's. Each rule changes the library and the model."""

    def __init__(self):
        super().__init__()
        call_command("flush", interactive=False, verbosity=0)
        self.scratch = Path(tempfile.mkdtemp())
        django_settings.HOME = self.scratch / "home"
        django_settings.HOME.mkdir()
        (django_settings.HOME / "secret-key").write_text("key")
        for name, role in ROLES.items():
            Member.objects.create(username=name, role=role)
        self.model, self.clients, self.links = Model(), {}, {}
        self.root, self.parent, self.is_kept = self.scratch / "photos", "attic", True
        self.has_restored, self.names = False, set()
        self.mine.mkdir(parents=True)
        (self.root / "empty.jpg").touch()  # So that it never looks like an unplugged drive.
        add_folder(self.root)
        self.log_in()

    def teardown(self):
        shutil.rmtree(self.scratch)

    @property
    def mine(self):
        return self.root / self.parent / "mine"

    def log_in(self):
        for member in Member.objects.all():
            self.clients[member.username] = Client()
            self.clients[member.username].force_login(member)

    def post(self, member, address, /, **data):
        response = self.clients[member].post(address, data)
        self.clients[member].cookies.pop("messages", None)
        return response.status_code == 302

    def row_of(self, copy):
        return File.objects.filter(name=f"{copy.word}.jpg", status="ok").first()

    def on_disk(self):
        return [copy for copy in self.model.present() if copy.path]

    @initialize(first=pictures, second=pictures)
    def begin(self, first, second):
        self.post("Mum", "/private/", path=self.mine, member=Member.objects.get(username="Ben").pk)
        self.put_file(first, in_mine=True, tagged=True)
        self.put_file(second, in_mine=False, tagged=False)

    @rule(picture=pictures, in_mine=st.booleans(), tagged=st.booleans())
    def put_file(self, picture, in_mine, tagged):
        word, keeper = self.model.new_word(), "Ben" if in_mine and self.is_kept else FAMILY
        path = (self.mine if in_mine else self.root) / f"{word}.jpg"
        copy = Copy(picture, keeper, word, path, words={word})
        earlier = (other for other in self.model.copies if other.picture == picture)
        copy.is_certain = bool(keeper) or all(other.is_there for other in earlier)
        path.write_bytes(content(picture))
        self.model.copies.append(copy)
        if tagged:
            self.tag(copy)

    def tag(self, copy):
        caption, name = self.model.new_word(), self.model.new_word()
        Path(f"{copy.path}.json").write_text(json.dumps({"description": caption}))
        Path(f"{copy.path}.xmp").unlink(missing_ok=True)
        write_names(copy.path, copy.path.read_bytes(), [Region(name, LEFT)], SIZE)
        copy.words |= {caption, name}
        self.names.add(name)

    @rule(choice=choices)
    def add_sidecars(self, choice):
        if copy := one_of(self.on_disk(), choice):
            self.tag(copy)

    @rule(choice=choices, into_mine=st.booleans(), renamed=st.booleans())
    def move_file(self, choice, into_mine, renamed):
        if copy := one_of(self.on_disk(), choice):
            old, copy.word = copy.word, self.model.new_word() if renamed else copy.word
            folder = self.mine if into_mine else self.root
            for path in list(copy.path.parent.glob(f"{old}.*")):
                path.rename(folder / path.name.replace(old, copy.word))
            copy.path = folder / f"{copy.word}.jpg"
            copy.words.add(copy.word)
            if into_mine and self.is_kept:
                copy.keeper = "Ben"

    @rule(choice=choices)
    def delete_file(self, choice):
        if copy := one_of(self.on_disk(), choice):
            copy.path.unlink()
            copy.is_there = False

    @precondition(lambda self: any(copy.path.parent == self.mine for copy in self.on_disk()))
    @rule()
    def rename_parent(self):
        old, self.parent = self.mine, f"{self.parent}s"
        old.parent.rename(self.mine.parent)
        for copy in (copy for copy in self.on_disk() if copy.path.parent == old):
            copy.path = self.mine / copy.path.name

    @precondition(lambda self: any(copy.path.parent == self.mine for copy in self.on_disk()))
    @precondition(lambda self: not (self.scratch / "backup").exists())
    @rule()
    def move_archive(self):
        old, self.root = self.root, self.root.with_name(f"{self.root.name} again")
        add_folder(old.rename(self.root))
        scan_all()
        remove_folder(Folder.objects.get(path=str(old)))
        for copy in self.on_disk():
            copy.path = self.root / copy.path.relative_to(old)

    @rule()
    def give_up_or_take_back(self):
        if self.is_kept:
            self.post("Ben", f"/private/{Folder.objects.get(path=str(self.mine)).pk}/open/")
        else:
            ben = Member.objects.get(username="Ben")
            self.post("Mum", "/private/", path=self.mine, member=ben.pk)
        self.is_kept = not self.is_kept
        for copy in self.model.copies:
            if copy.path and copy.path.parent == self.mine and (copy.is_there or not self.is_kept):
                copy.keeper = "Ben" if self.is_kept else FAMILY

    @rule(member=members, picture=pictures, private=st.booleans())
    def upload(self, member, picture, private):
        if Member.objects.get(username=member).can_edit:
            word = self.model.new_word()
            sent = send(self.clients[member], content(picture), name=f"{word}.jpg", private=private)
            if sent["is_new"]:
                keeper = member if private else FAMILY
                self.model.copies.append(Copy(picture, keeper, word, sender=member, words={word}))

    @rule(choice=choices, by_anyone=st.none() | members)
    def hide_or_show(self, choice, by_anyone):
        copy = one_of([copy for copy in self.model.present() if copy.sender], choice)
        if not copy or not (row := self.row_of(copy)):
            return
        member, hiding = by_anyone or copy.sender, row.folder.owner_id is None
        alike = [
            c for c in self.model.present() if c.sender == member and c.picture == copy.picture
        ]
        done = self.post(member, f"/upload/{'hide' if hiding else 'show'}/", photos=row.photo_id)
        if done and member == copy.sender:
            for each in alike:
                each.keeper = member if hiding else FAMILY
            if not hiding:
                self.reveal(copy)

    @rule(choice=choices)
    def show_stray(self, choice):
        outside = [
            copy for copy in self.on_disk() if copy.path.parent != self.mine or not self.is_kept
        ]
        if (copy := one_of(outside, choice)) and (row := self.row_of(copy)) and row.photo.private:
            self.post("Ben", "/private/show/", file=row.pk)
            for each in (each for each in outside if each.picture == copy.picture):
                each.keeper = FAMILY
            self.reveal(copy)

    def reveal(self, copy):
        """A photo is shown with the names on its faces, whichever of its files gave them."""
        for each in (each for each in self.model.copies if each.picture == copy.picture):
            self.model.said_openly |= each.words & self.names

    @rule(member=members, choice=choices, action=st.sampled_from(["trash", "restore", "archive"]))
    def change_photo(self, member, choice, action):
        if (copy := one_of(self.model.present(), choice)) and (row := self.row_of(copy)):
            self.post(member, "/photos/change/", action=action, photos=row.photo_id)

    @rule(member=members, for_family=st.booleans(), smart=st.booleans())
    def make_album(self, member, for_family, smart):
        title, audience = self.model.new_word(), {"audience": "family"} if for_family else {}
        ids = [photo.pk for photo in visible_photos(Member.objects.get(username=member))]
        if smart:
            self.post(
                member, "/albums/new/", title=title, search="photos", order="oldest", **audience
            )
        else:
            self.post(member, "/photos/change/", action="add", photos=ids, title=title, **audience)
        self.model.album_keepers[title] = FAMILY if for_family else member

    @rule(choice=choices)
    def share(self, choice):
        if album := one_of(list(Album.objects.order_by("pk")), choice):
            options = {"title": "Look", "shows_names": "on", "gives_originals": "on"}
            if self.post(album.creator.username, f"/albums/{album.pk}/share/", **options):
                self.links[ShareLink.objects.latest("pk").get_absolute_url()] = (
                    album.creator.username
                )

    @rule(
        member=st.sampled_from(["Ben", "Cai"]), role=st.sampled_from(["viewer", "member", "admin"])
    )
    def change_role(self, member, role):
        self.post("Mum", f"/admin/family/{Member.objects.get(username=member).pk}/role/{role}/")
        if role == "viewer":
            self.links |= {link: None for link, maker in self.links.items() if maker == member}

    @rule()
    def back_up(self):
        back_up(self.scratch / "backup")

    @precondition(lambda self: (self.scratch / "backup").exists())
    @rule()
    def restore(self):
        restore(self.scratch / "backup")
        self.has_restored = True
        self.is_kept = Folder.objects.filter(path=str(self.mine), owner__isnull=False).exists()
        self.log_in()

    @invariant()
    def nobody_is_sent_what_is_not_theirs(self):
        scan_all()
        model = self.model
        for copy in model.copies:
            if copy.keeper is FAMILY:
                model.said_openly |= copy.words & self.names
        visitors = [(name, client, "") for name, client in self.clients.items()]
        visitors += [("a guest", Client(), link) for link in self.links]
        for name, client, link in visitors:
            words, seen = crawl(client, link)
            assert {w: page for w, page in words.items() if w not in model.words_for(name)} == {}, (
                name
            )
            assert seen <= model.pictures_for(name), name
            if link and not self.links[link]:
                assert not seen
            if not link and not self.has_restored and Member.objects.get(username=name).can_edit:
                certain = (copy for copy in model.present() if copy.is_certain)
                assert {copy.picture for copy in certain if copy.keeper in (FAMILY, name)} <= seen


@pytest.mark.django_db(transaction=True)
def test_nothing_private_is_ever_shown(settings, django_db_blocker):
    settings.HOME = settings.HOME  # So that it is put back.
    with django_db_blocker.unblock():  # For the connections to backups.
        run_state_machine_as_test(Household, settings=STORIES)


STORIES = settings(
    max_examples=int(os.environ.get("KINDRED_TEST_STORIES", 2)),
    stateful_step_count=20,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)

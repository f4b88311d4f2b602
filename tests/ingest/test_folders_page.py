import pytest
from django.contrib.messages import get_messages
from django.urls import reverse

from clustering.types import quiet
from photoapp.ingest.scanning import scan
from photoapp.jobs.models import Job
from photoapp.library.folders import SCAN_JOB
from photoapp.library.models import File, Folder
from photoapp.people.models import Person
from photoapp.uploads.privacy import keep_private
from tests.formats.files import encode
from tests.library.archives import names_in
from tests.making import finish_work, import_folder
from tests.uploads.sending import picture, send


def run_jobs():
    for job in Job.objects.filter(kind=SCAN_JOB):
        scan(quiet, **job.options | {"settle": False})
        job.delete()
    finish_work()


def page(client):
    return client.get(reverse("folders")).text


@pytest.mark.parametrize("typed", ["{}", ' "{}/" '])
def test_adding_a_folder_imports_it(as_admin, root, typed):
    (root / "a.jpg").write_bytes(encode())
    as_admin.post(reverse("folders"), {"path": typed.format(root)})
    run_jobs()
    assert "1 file" in page(as_admin)


@pytest.mark.parametrize("typed", ["/no/such/place", "~nobody-at-all/x", "a" * 5000, "a\0"])
def test_a_folder_that_is_not_there_says_so(as_admin, typed):
    assert 'role="alert"' in as_admin.post(reverse("folders"), {"path": typed}).text
    assert not Folder.objects.exists()


def test_an_unreadable_file_shows_its_reason_and_can_be_retried(as_admin, root):
    (path := root / "<b>\udcff.jpg").write_bytes(b"")
    import_folder(root)
    assert "The file is empty." in page(as_admin) and "&lt;b&gt;\ufffd.jpg" in page(as_admin)

    path.write_bytes(encode())
    as_admin.post(reverse("retry_file", args=[File.objects.get().pk]))
    finish_work()
    assert File.objects.get().status == "ok"
    assert "could not be read" not in page(as_admin)


def test_removing_a_folder_can_be_undone_with_every_name(as_admin, couple):
    response = as_admin.post(reverse("remove_folder", args=[Folder.objects.get().pk]))
    run_jobs()
    assert (Folder.objects.count(), Person.objects.get(name="Anna").size) == (0, 0)

    as_admin.post(next(iter(get_messages(response.wsgi_request))).extra_tags)
    run_jobs()
    assert (names_in(couple), Person.objects.get(name="Anna").size) == (["Anna", "Ben"], 1)


def test_a_private_folder_is_hidden_from_the_admin(as_admin, as_member, root):
    (root / "secret.jpg").write_bytes(b"")
    folder = keep_private(root, as_member.user)
    import_folder(root)
    as_admin.post(reverse("folders"), {"path": str(root)})
    assert "secret" not in page(as_admin) and str(root) not in page(as_admin)
    for view in ("scan_folder", "write_sidecars", "remove_folder"):
        assert as_admin.post(reverse(view, args=[folder.pk])).status_code == 404
        assert as_member.post(reverse(view, args=[folder.pk])).status_code == 403
    assert Folder.objects.get().owner == as_member.user


def test_a_members_uploads_cannot_be_removed(as_admin, as_member):
    send(as_member, picture())
    address = reverse("remove_folder", args=[Folder.objects.get().pk])
    assert "Uncle’s uploads" in page(as_admin) and address not in page(as_admin)
    assert as_admin.post(address).status_code == 404
    assert File.objects.count() == 1

from datetime import date

import pytest

from photoapp.ingest.planning import plan
from photoapp.jobs import tasks
from photoapp.jobs.schedule import Need
from photoapp.people import answers
from photoapp.people.face_models import basis_of
from photoapp.people.models import Decision, Face, Person
from tests.browse.browsing import page_of
from tests.making import make_face, make_group, make_photo, say


def post(client, action, **fields):
    return client.post("/answers/", {"action": action, "next": "/people/", **fields}, follow=True)


def name_group(client, name, **fields):
    group, faces = make_group()
    return post(client, "name", person=group.pk, faces=[f.pk for f in faces], name=name, **fields)


def names():
    return list(Person.objects.named().order_by("pk").values_list("name", "size"))


def test_a_typed_name_finds_its_person_whatever_the_case_or_accents(as_member):
    name_group(as_member, " Zoë  Ng")
    name_group(as_member, "zoe ng")

    assert names() == [("Zoë Ng", 6)]


def test_two_people_may_share_a_name_and_are_then_asked_apart(as_member):
    name_group(as_member, "Anna")
    name_group(as_member, "Anna", new="yes")

    assert "Which Anna do you mean?" in name_group(as_member, "anna").text
    assert names() == [("Anna", 3), ("Anna", 3)]


def test_names_are_suggested_by_the_start_of_any_word(as_member):
    for name in ("Anne-Élise", "Felix", "Eli"):
        name_group(as_member, name)

    people = as_member.get("/people/names/", {"q": "ELI"}).context["people"]

    assert [person.name for person in people] == ["Eli", "Anne-Élise"]


def test_a_name_stays_text(as_member):
    response = name_group(as_member, "<b>Anna</b>")

    assert "&lt;b&gt;Anna" in response.text
    assert "<b>" not in response.text


def test_a_contradiction_shows_who_said_what_and_offers_to_overrule(as_member, as_admin):
    name_group(as_admin, "Anna")
    fields = {"faces": Face.objects.first().pk, "name": "Ben"}

    page = post(as_member, "move", **fields).text
    assert "Named 3 faces Anna" in page
    assert "Mum" in page
    assert names() == [("Anna", 3)]

    post(as_member, "move", **fields, overrule="yes")
    assert names() == [("Anna", 2), ("Ben", 1)]


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("name", {"name": " "}, "Type a name first."),
        ("name", {"name": "A" * 201}, "at most 200 characters"),
        ("name", {"name": "Anna", "faces": 10**6}, "no longer in the library"),
        ("merge", {"name": "Nobody"}, "There is nobody else called Nobody."),
        ("describe", {"name": "Anna", "born": "2999-01-01"}, "between 1800 and today"),
        ("move", {"name": "Anna", "box": "nan,0,1,1"}, "inside the photo"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(as_member, action, fields, message):
    group, faces = make_group()

    response = post(as_member, action, **{"person": group.pk, "faces": faces[0].pk} | fields)

    assert message in response.text
    assert not Decision.objects.exists()


def test_a_viewer_cannot_answer(as_viewer):
    assert name_group(as_viewer, "Anna").status_code == 403


def test_an_answer_never_leads_off_the_site(as_member):
    response = as_member.post("/answers/", {"action": "name", "next": "//elsewhere.example/"})

    assert response.url == "/"


def test_a_drawn_face_waits_to_be_described_and_goes_with_its_undo(as_member):
    photo = make_photo()
    tasks.request("faces", [Need(photo.pk, basis_of(photo, "builtin"))], "done")
    plan()

    post(as_member, "move", photo=photo.pk, box="0.1,0.1,0.2,0.2", name="Anna")
    plan()
    assert (Face.objects.get().person.name, tasks.of("faces").get().state) == ("Anna", "queued")

    as_member.post(f"/history/{Decision.objects.get().pk}/undo/")
    assert Face.objects.get().dismissed


def test_drawing_over_a_known_face_names_that_face(as_member):
    face = make_face()

    post(as_member, "move", photo=face.photo_id, box="0.28,0.3,0.22,0.2", name="Anna")

    assert Face.objects.get().person.name == "Anna"


def test_someone_with_no_face_to_see_counts_but_is_no_portrait(as_member):
    post(as_member, "move", photo=make_photo().pk, name="Anna")

    assert Person.objects.values_list("size", "portrait").get() == (1, None)


def test_the_history_says_who_decided_and_who_undid(as_member, as_admin):
    group, faces = make_group()
    naming = say(answers.name, by=as_member.user, person=group, faces=faces, name="Anna")

    page = as_admin.post(f"/history/{naming.pk}/undo/", {"next": "/history/"}, follow=True).text

    assert "<del>Named 3 faces Anna</del>" in page
    assert "Uncle" in page
    assert "undone by Mum" in page


def test_the_history_shows_the_first_few_faces_of_each_decision(as_member):
    name_group(as_member, "Anna")
    group, faces = make_group(6)
    say(answers.name, person=group, faces=faces, name="Ben")

    page = as_member.get("/history/").text

    shown = [face.portrait_url in page for face in Face.objects.order_by("pk")]
    assert shown == [True] * 7 + [False] * 2


def test_a_merged_persons_address_leads_to_whom_they_are_now(as_member):
    name_group(as_member, "Anna")
    name_group(as_member, "Anna")
    merged = Person.objects.get(merged_into__isnull=False)

    assert as_member.get(page_of(merged), follow=True).context["person"].name == "Anna"


def test_not_a_face_applies_to_the_marked_faces_alone(as_member):
    group, faces = make_group()

    post(as_member, "dismiss", person=group.pk, faces=[f.pk for f in faces], odd=faces[1].pk)

    assert Face.objects.get(dismissed=True) == faces[1]


def test_a_stale_rename_keeps_the_birth_date_that_a_relative_gave(as_member, as_admin):
    name_group(as_member, "Ana")
    page = {"person": Person.objects.get().pk, "name": "Ana", "shown_name": "Ana"}

    post(as_admin, "describe", **page, born="1970-01-02")
    post(as_member, "describe", **page | {"name": "Anna"})
    assert Person.objects.values_list("name", "born").get() == ("Anna", date(1970, 1, 2))

    post(as_admin, "describe", **page, shown_born="1970-01-02")
    assert Person.objects.values_list("name", "born").get() == ("Anna", None)


def test_a_stale_yes_does_not_merge_two_people_who_were_named_since(as_member, as_admin):
    name_group(as_admin, "Anna")
    name_group(as_admin, "Ben")
    anna, ben = Person.objects.order_by("pk")

    asked = post(as_member, "merge", person=anna.pk, other=ben.pk, unnamed="yes")

    assert "Your new answer: <strong>Merged Anna into Ben" in asked.text
    assert "Named 3 faces Anna" in asked.text
    assert names() == [("Anna", 3), ("Ben", 3)]


@pytest.mark.parametrize("action", ["name", "describe"])
def test_naming_a_stranger_brings_back_all_their_faces(as_member, action):
    group, faces = make_group()
    say(answers.ignore, person=group, faces=faces)

    post(as_member, action, person=group.pk, faces=faces[0].pk, name="Anna")

    assert Person.objects.values_list("name", "size", "ignored").get() == ("Anna", 3, False)


@pytest.mark.parametrize("same", [True, False])
def test_renaming_to_a_name_in_use_asks_whether_to_merge(as_member, same):
    name_group(as_member, "Anna")
    name_group(as_member, "Ana")
    anna, ana = Person.objects.order_by("pk")
    rename = {"person": ana.pk, "name": "Anna"}

    assert "already in the library" in post(as_member, "describe", **rename).text

    post(as_member, "describe", **rename, **{"other": anna.pk} if same else {"new": "yes"})
    assert names() == ([("Anna", 6)] if same else [("Anna", 3), ("Anna", 3)])


def test_a_birth_date_after_a_confirmed_photo_is_questioned(as_member):
    name_group(as_member, "Anna")
    anna = Person.objects.get()

    asked = post(as_member, "describe", person=anna.pk, name="Anna", born=date.today())

    assert "disagrees with an earlier answer" in asked.text
    assert Person.objects.get().born is None


def test_naming_a_group_by_one_face_says_how_many_more_are_suggested(as_member):
    group, faces = make_group()

    told = post(as_member, "name", person=group.pk, faces=faces[0].pk, name="Anna").text

    assert "Named 1 face Anna, and suggested 2 more." in told

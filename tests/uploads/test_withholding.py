"""What the server does when "Only for me" is ticked after files have set out."""

from photoapp.library.models import File
from tests.browse.browsing import tiles
from tests.making import finish_work
from tests.uploads.sending import picture, send, send_piece

KEYS = [digit * 32 for digit in "abc"]


def withhold(client, *keys):
    answers = client.post("/upload/withhold/", {"key": keys}).json()["uploads"]
    return {key[0]: answer["saved"] for key, answer in answers.items()}


def test_files_are_hidden_whether_or_not_they_were_imported(as_member, as_admin):
    send_piece(as_member, picture(1), key=KEYS[0], name="a.bmp")
    finish_work()
    send_piece(as_member, picture(2), key=KEYS[1], name="b.bmp")
    assert withhold(as_member, *KEYS) == dict.fromkeys("ab", "Saved, for you only")
    finish_work()
    assert (sorted(tiles(as_member, "/")), tiles(as_admin, "/")) == (["a.bmp", "b.bmp"], [])


def test_a_file_sent_again_for_a_lost_answer_is_no_duplicate(as_member):
    send_piece(as_member, picture(), key=KEYS[0])
    assert not send_piece(as_member, picture(), key=KEYS[0])["is_new"]
    assert withhold(as_member, KEYS[0]) == {"a": "Saved, for you only"}


def test_a_duplicate_is_not_taken_from_the_family(as_member, as_admin):
    send(as_member, picture())
    finish_work()
    send_piece(as_member, picture(), key=KEYS[0])
    assert withhold(as_member, KEYS[0]) == {"a": "Already in the family’s library"}
    assert tiles(as_admin, "/") == ["a.bmp"]


def test_a_key_is_its_senders_alone(as_member, as_admin):
    send_piece(as_member, picture(), key=KEYS[0])
    assert withhold(as_admin, KEYS[0], "../1", "") == {}
    assert File.objects.get().folder.owner is None

from photoapp.accounts.membership import setup_token
from photoapp.accounts.models import Member

FORM = {"username": "Zoë Ng", "password1": "a family secret", "password2": "a family secret"}


def test_the_link_works_once(library, client):
    link = f"/setup/{setup_token()}/"

    assert client.post(link, FORM).url == "/"
    assert client.post(link, FORM | {"username": "Intruder"}).url == "/login/"
    assert [(member.username, member.is_admin) for member in Member.objects.all()] == [
        ("Zoë Ng", True)
    ]


def test_a_guessed_link_creates_nobody(library, client):
    client.post("/setup/0123/", FORM)

    assert not Member.objects.exists()


def test_logging_in_is_blind_to_case_and_accents(library, client):
    client.post(f"/setup/{setup_token()}/", FORM)
    client.logout()

    assert client.post("/login/", {"username": "zoe ng", "password": "a family secret"}).url == "/"

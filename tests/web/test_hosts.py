import pytest
from django.test import Client

from benchmarks.harness.product import ADMIN, PASSWORD
from photoapp.accounts.models import Member

HOSTS = ["my_nas:8000", "_nas_", "nas.fritz.box.:8000", "anna's-mac.lan", "nas(2)~", "[fd00::1]:80"]


@pytest.mark.parametrize("host", HOSTS)
def test_logging_in_forms_redirects_and_links_work_by_any_name(library, host):
    Member.objects.create_user(ADMIN, password=PASSWORD, role=Member.Role.ADMIN)
    client = Client(enforce_csrf_checks=True, headers={"Host": host})

    def submit(path, origin=f"http://{host}", **fields):
        token = client.cookies["kindred_csrf"].value
        return client.post(path, fields, headers={"Origin": origin, "X-CSRFToken": token})

    assert client.get("/albums").url == "/albums/"
    login = client.get("/albums/").url
    assert login == "/login/?next=/albums/"
    assert client.get(login).status_code == 200
    assert submit(login, username=ADMIN, password=PASSWORD).url == "/albums/"
    assert submit("/admin/family/", origin="http://other_nas").status_code == 403
    submit("/admin/family/", name="Zoë", role="member")
    page = client.get("/admin/family/").text.replace("&#x27;", "'")
    assert f'value="http://{host}/join/' in page
    assert client.get("/admin/records/").status_code == 200


@pytest.mark.parametrize("host", ["nas/path", "user@nas", "my nas", "nas:port", "nas#", "nas\\x"])
def test_what_is_no_host_name_is_refused(library, host):
    assert Client(headers={"Host": host}).get("/login/").status_code == 400

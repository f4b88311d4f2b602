import pytest
from playwright.sync_api import expect

from tests.making import copy_faces

PATIENTLY = {"timeout": 60_000}


@pytest.mark.parametrize("broker", ["embedded", "redis"])
def test_set_up_import_name_and_recluster(kindred, page, tmp_path, broker, request):
    if broker == "redis":
        kindred.env["REDIS_URL"] = request.getfixturevalue("redis_url")

    with kindred.serve(copy_faces(tmp_path / "photos")) as server:
        server.set_up(page)
        expect(page.locator("main img")).to_have_count(18, **PATIENTLY)

        page.get_by_role("link", name="People").click()
        expect(page.locator(".people a")).to_have_count(3, **PATIENTLY)
        page.get_by_role("link", name="Name them").click()
        page.get_by_role("combobox", name="Name").fill("Zoë")
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#toasts")).to_contain_text("Named 6 faces Zoë")

        page.goto(f"{server.url}/admin/grouping/")
        page.get_by_role("button", name="Recluster now").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(
            "nothing to change", **PATIENTLY
        )

        page.get_by_role("link", name="People").click()
        page.get_by_role("link", name="Zoë 6 photos").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Zoë")
        assert server.stop() == 0

    assert (kindred.home / "broker.sqlite3").exists() == (broker == "embedded")
    named = [face for record in kindred.export() for face in record["faces"] if face["name"]]
    assert [(face["name"], face["confirmed"]) for face in named] == [("Zoë", True)] * 6

from io import BytesIO

from playwright.sync_api import expect

from tests.library.archives import snapshot

PATIENTLY = {"timeout": 60_000}


def test_add_a_folder_drop_files_in_and_correct_a_photo(kindred, page, tmp_path):
    (root := tmp_path / "photos").mkdir()
    (root / "broken.jpg").write_bytes(b"")
    snapshot(1, 5).rotate(90, expand=True).save(scan := BytesIO(), "JPEG")

    with kindred.serve() as server:
        server.set_up(page)
        page.goto(f"{server.url}/admin/folders/")
        page.get_by_label("Add a folder").fill(str(root))
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_text("The file is empty.")).to_be_visible(**PATIENTLY)

        (root / "new").mkdir()
        with (root / "new/scan.jpg").open("wb", buffering=0) as slow_copy:
            for part in (scan.getvalue()[:2000], scan.getvalue()[2000:]):
                slow_copy.write(part)
                page.wait_for_timeout(300)
        page.goto(server.url)
        page.get_by_role("link", name="scan.jpg").click(**PATIENTLY)

        page.get_by_role("button", name="Rotate right").click()
        expect(page.locator(".picture > img")).to_have_attribute("width", "480")
        page.get_by_role("button", name="Edit the date and caption").click()
        page.get_by_label("Date", exact=True).fill("1954-08-14")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("14 Aug 1954")

    _, photo = kindred.export()
    assert (photo["taken_source"], photo["width"], len(photo["faces"])) == ("user", 480, 2)

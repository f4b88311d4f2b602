from benchmarks.harness.product import ADMIN, PASSWORD
from benchmarks.harness.visitor import Visitor
from tests.browser.firefox import ENTER, ESCAPE, RIGHT, running_firefox
from tests.making import copy_faces


def test_log_in_browse_select_review_and_upload(kindred, tmp_path):
    kindred.run("scan", copy_faces(tmp_path / "photos"))
    (new,) = copy_faces(tmp_path / "new", people=[5], pictures=[1]).rglob("*.pgm")

    with running_firefox(tmp_path / "profile") as firefox, kindred.serve() as server:
        Visitor(server.url).set_up(server.setup_link)
        # Firefox itself takes any name under .localhost to be this computer.
        firefox.go(server.url.replace("127.0.0.1", "my_nas.localhost"))
        firefox.type("[name=username]", ADMIN)
        firefox.type("[name=password]", PASSWORD + ENTER)

        firefox.click(".tile a")
        firefox.find(".picture img")
        firefox.press(RIGHT)
        firefox.find("#previous")
        firefox.press("i")
        firefox.find("#details")
        firefox.press(ESCAPE)

        firefox.click(".tile .tick")
        firefox.find(".tile.ticked")
        firefox.press("f")
        firefox.find(".toast", "1 photo")

        firefox.click(".tabs a", "Who is this?")
        firefox.click("#question[data-started] .face label")
        firefox.find(".if-marked")
        firefox.type("#question [role=combobox]", "Zoë" + ENTER)
        firefox.find(".toast", "Named 5 faces Zoë")

        firefox.click("[aria-label=Upload]")
        firefox.type("[type=file]", str(new))
        firefox.find("#progress h2", "1 saved")

import os
import shutil

import pytest
from django.test import Client
from playwright.sync_api import sync_playwright

from benchmarks.harness.product import Kindred
from benchmarks.harness.services import redis_server
from photoapp.accounts.models import Member
from tests.library.archives import name_faces, snapshot
from tests.making import import_folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("KINDRED_TEST_NO_SKIPS"):
        report.outcome = "failed"
    return report


NOT_ABOUT_THE_DATABASE = {
    "test_any_order.py",
    "test_face_models.py",
    "test_firefox.py",
    "test_nothing_is_lost.py",
    "test_proxy.py",
    "test_real_files.py",
    "test_server.py",
}


def pytest_collection_modifyitems(items):
    """A PostgreSQL run leaves out what is about pixels or scripts, and not about the database."""
    if os.environ.get("KINDRED_TEST_DATABASE") == "postgresql":
        items[:] = [
            item
            for item in items
            if {"db", "kindred"} & set(item.fixturenames)
            and item.path.name not in NOT_ABOUT_THE_DATABASE
            and ("browser" not in item.fixturenames or item.path.name == "test_first_run.py")
        ]


@pytest.fixture
def library(db, settings, tmp_path):
    """An empty library in this process, with a home of its own."""
    settings.HOME = tmp_path / "home"
    settings.HOME.mkdir()


def log_in(name, role):
    client = Client()
    client.user = Member.objects.create(username=name, role=role)
    client.force_login(client.user)
    return client


@pytest.fixture
def as_admin(library):
    return log_in("Mum", Member.Role.ADMIN)


@pytest.fixture
def as_member(library):
    return log_in("Uncle", Member.Role.MEMBER)


@pytest.fixture
def as_viewer(library):
    return log_in("Grandpa", Member.Role.VIEWER)


@pytest.fixture
def kindred(tmp_path):
    """The real command, in other processes, on a new library."""
    return Kindred(tmp_path / "kindred-home")


@pytest.fixture
def redis_url(tmp_path):
    with redis_server(tmp_path) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    # For one module at a time, because Django's ORM refuses to run beside Playwright's event loop.
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def window(browser):
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        yield context


@pytest.fixture
def page(window):
    """A browser tab. Any error in its console fails the test."""
    tab = window.new_page()
    errors = []
    tab.on("pageerror", lambda error: errors.append(str(error)))
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield tab
    tab.close()
    # Pages poll, and most tests stop their server before the tab closes.
    server_gone = ("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "htmx:sendError", "htmx:afterRequest")
    assert [error for error in errors if not any(sign in error for sign in server_gone)] == []


@pytest.fixture
def root(library, tmp_path):
    (tmp_path / "photos").mkdir()
    return tmp_path / "photos"


@pytest.fixture
def couple(root):
    """An imported photo of Anna and Ben, both named in Kindred."""
    path = root / "couple.jpg"
    snapshot(1, 5).save(path, quality=90)
    import_folder(root)
    name_faces(path, "Anna", "Ben")
    return path

import pytest

from photoapp.base.address import origin
from photoapp.base.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", ""),
        (" HTTPS://Photos.Example.org/ ", "https://photos.example.org"),
        ("https://example.org:443", "https://example.org"),
        ("http://nas:8443", "http://nas:8443"),
        ("https://müller.example", "https://xn--mller-kva.example"),
    ],
)
def test_an_address_is_spelled_as_browsers_send_it(typed, meant):
    assert origin(typed) == meant


@pytest.mark.parametrize("typed", ["example.org", "https://example.org/photos", "https://[", "x:/"])
def test_an_address_that_cannot_work_is_refused(typed):
    with pytest.raises(Refusal, match="KINDRED_URL"):
        origin(typed)

import pytest
from django.test import RequestFactory
from hypothesis import given, settings
from hypothesis import strategies as st

from photoapp.web.ranges import ranged_response

CONTENT = bytes(range(100))


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    path = tmp_path_factory.mktemp("ranges") / "video.mp4"
    path.write_bytes(CONTENT)

    def ask(**headers):
        response = ranged_response(RequestFactory().get("/", headers=headers), path, "video/mp4")
        if not response.streaming:
            return response, None
        with response.file_to_stream:
            content = b"".join(response.streaming_content)
        assert int(response["Content-Length"]) == len(content)
        return response, content

    return ask


@settings(derandomize=True, deadline=None)
@given(first=st.integers(0, 99), more=st.none() | st.integers(0, 150))
def test_a_range_gets_just_those_bytes(ask, first, more):
    response, content = ask(Range=f"bytes={first}-{'' if more is None else first + more}")
    assert content == CONTENT[first : None if more is None else first + more + 1]
    assert response.status_code == 206
    assert response["Content-Range"] == f"bytes {first}-{first + len(content) - 1}/100"


@pytest.mark.parametrize(
    ("header", "status", "expected"),
    [
        ("bytes=-10", 206, CONTENT[90:]),
        ("bytes=-500", 206, CONTENT),
        ("bytes=100-", 416, None),
        ("bytes=-0", 416, None),
        ("bytes=9-3", 200, CONTENT),
        ("bytes=0-1,5-6", 200, CONTENT),
        ("bytes=" + "9" * 5000 + "-", 200, CONTENT),
        ("", 200, CONTENT),
    ],
    ids=range(8),
)
def test_odd_ranges(ask, header, status, expected):
    response, content = ask(Range=header)
    assert (response.status_code, content) == (status, expected)


def test_two_versions_are_never_mixed(ask):
    tag = ask()[0]["ETag"]
    assert ask(Range="bytes=5-", If_Range=tag)[1] == CONTENT[5:]
    assert ask(Range="bytes=5-", If_Range='"older"')[1] == CONTENT
    assert ask(If_None_Match=tag)[0].status_code == 304

"""The address at which the family reaches Kindred through a reverse proxy."""

from urllib.parse import urlsplit

from photoapp.base.errors import Refusal

DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def origin(url: str) -> str:
    """KINDRED_URL as a browser spells it in the Origin header. Empty when it is not set."""
    if not url.strip():
        return ""
    try:
        scheme, host, *rest = urlsplit(url.strip().lower().rstrip("/"))
        if scheme not in DEFAULT_PORTS or not host or any(rest):
            raise ValueError
        return f"{scheme}://{host.removesuffix(DEFAULT_PORTS[scheme]).encode('idna').decode()}"
    except ValueError:
        raise Refusal(
            f"KINDRED_URL must be an address with no path, like https://photos.example.org: {url}"
        ) from None

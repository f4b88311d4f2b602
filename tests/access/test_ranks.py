"""Every address, tried by every kind of visitor."""

from copy import deepcopy

import pytest

from tests.access.rules import RANKS, RULES
from tests.access.walking import addresses, leaving_no_trace, routes

FORM = "application/x-www-form-urlencoded"
OPEN_IN_DJANGOS_ADMIN = {"admin:login", "admin:logout"}


def rule_for(name):
    return RULES.get("admin:*" if name.startswith("admin:") else name)


def test_every_address_has_a_rule_and_every_rule_an_address():
    names = {name for name, _ in routes()}

    assert [name for name in names if not rule_for(name)] == []
    assert set(RULES) - names == {"admin:*"}


def try_out(client, method, address):
    cookies = deepcopy(client.cookies)
    with leaving_no_trace():
        response = client.generic(method, address, address.partition("?")[2], FORM)
    client.cookies = cookies
    return response


def is_turned_away(response):
    door = response.get("Location", "").partition("?")
    return response.status_code == 403 or (door[0].endswith(("/login/", "/unlock/")) and door[2])


def may_enter(visitor, name):
    if name == "unlock":
        return True
    if rule_for(name) == "link holder":
        return visitor == "link holder"
    return RANKS.index(visitor) >= RANKS.index(rule_for(name))


@pytest.mark.parametrize("visitor", RANKS)
def test_each_address_opens_to_its_rank_and_to_none_below(family, visitor):
    client, faults = family.visitors[visitor], []
    for name, address in addresses(family.arguments):
        welcome = may_enter(visitor, name)
        # The records are read-only, so much of Django's admin is shut even to an admin.
        if name in OPEN_IN_DJANGOS_ADMIN or (welcome and name.startswith("admin:")):
            continue
        for method in ("GET", "POST"):
            response = try_out(client, method, address)
            unfound = method == "GET" and response.status_code == 404
            if response.status_code != 405 and (
                unfound or welcome == bool(is_turned_away(response))
            ):
                faults.append(f"{method} {name}: {response.status_code}")

    assert faults == []


def test_a_made_up_token_opens_nothing(family):
    made_up = family.arguments | {"token": "0" * 32, "invitation.token": "0" * 32}
    guarded = {name for name, rank in RULES.items() if rank == "link holder"} | {"invitation"}
    client = family.visitors["link holder"]

    answers = {client.get(url).status_code for name, url in addresses(made_up) if name in guarded}

    assert answers == {404}

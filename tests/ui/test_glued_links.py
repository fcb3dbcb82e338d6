from urllib.parse import quote, unquote

import pytest

from tests.helpers import member


def test_every_shared_link_survives_what_a_chat_app_glues_on(owner):
    member("हिना")
    for link in "/", "/players/owner/", "/players/हिना/", "/play/?difficulty=hard", "/learn/":
        for glue in ")", ",", ").", "।", "❤️":
            answer = owner.get(link + quote(glue))
            assert (answer.status_code, unquote(answer.url)) == (302, link)


@pytest.mark.parametrize("path", ["/nowhere/)", "/.env", "/api/stats)", "/players/nobody/"])
def test_an_address_that_means_nothing_is_still_not_found(owner, path):
    assert owner.get(path).status_code == 404


def test_a_hyphen_that_ends_a_name_is_not_taken_for_glue(owner):
    member("owner-")
    assert owner.get("/players/owner-/)").url == "/players/owner-/"

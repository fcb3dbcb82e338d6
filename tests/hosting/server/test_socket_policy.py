import pytest


@pytest.mark.parametrize(("secure", "scheme"), [(False, "ws"), (True, "wss")])
def test_the_policy_names_the_pages_own_socket_origin(guest, secure, scheme):
    page = guest.get("/help/", secure=secure, headers={"host": "localhost:8123"})
    directives = page["Content-Security-Policy"].split("; ")
    assert f"default-src 'self' {scheme}://localhost:8123" in directives


def test_a_host_that_is_not_ours_is_refused_and_never_named(guest):
    page = guest.get("/help/", headers={"host": "elsewhere.test"})
    assert page.status_code == 400
    assert "elsewhere" not in page.get("Content-Security-Policy", "")

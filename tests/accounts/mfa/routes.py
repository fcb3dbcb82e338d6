from tests.visitors import MEMBERS, REDIRECTS

# Nobody here has just signed in, so a change first asks who they are.
ROWS = [
    ("get", "/accounts/login/passkey/", None, REDIRECTS),
    ("get", "/accounts/login/second-step/", None, REDIRECTS),
    ("get", "/accounts/reauthenticate/app/", None, REDIRECTS),
    ("get", "/accounts/reauthenticate/passkey/", None, REDIRECTS),
    ("get", "/accounts/security/", None, MEMBERS),
    ("get", "/accounts/security/passkeys/add/", None, REDIRECTS),
    ("post", "/accounts/security/passkeys/1/remove/", None, REDIRECTS),
    ("get", "/accounts/security/app/", None, REDIRECTS),
    ("post", "/accounts/security/app/remove/", None, [302, 404, 404, 404, 404]),
    ("get", "/accounts/security/codes/", None, [302, 404, 404, 404, 404]),
    ("post", "/accounts/security/codes/new/", None, REDIRECTS),
]

from tests.visitors import ANYONE, GUESTS, MEMBERS, REDIRECTS

ROWS = [
    ("get", "/accounts/signup/", None, GUESTS),
    ("get", "/accounts/login/", None, GUESTS),
    ("get", "/accounts/logout/", None, MEMBERS),
    ("get", "/accounts/inactive/", None, ANYONE),
    ("get", "/accounts/reauthenticate/", None, MEMBERS),
    ("get", "/accounts/reauthenticate/again/", None, MEMBERS),
    ("get", "/accounts/reauthenticate/code/", None, REDIRECTS),
    ("get", "/accounts/reauthenticate/code/confirm/", None, REDIRECTS),
    ("get", "/accounts/login/code/confirm/", None, REDIRECTS),
    ("get", "/accounts/email/", None, MEMBERS),
    ("get", "/accounts/confirm-email/", None, ANYONE),
    ("get", "/accounts/confirm-email/stale/", None, MEMBERS),
    ("get", "/accounts/password/change/", None, MEMBERS),
    ("get", "/accounts/password/set/", None, REDIRECTS),
    ("get", "/accounts/password/reset/", None, ANYONE),
    ("get", "/accounts/password/reset/done/", None, ANYONE),
    ("get", "/accounts/password/reset/key/1-stale/", None, ANYONE),
    ("get", "/accounts/password/reset/key/done/", None, ANYONE),
]

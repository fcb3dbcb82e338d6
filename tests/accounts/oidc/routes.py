NO_PROVIDER = [404] * 5

ROWS = [
    ("post", "/accounts/provider/", None, NO_PROVIDER),
    ("get", "/accounts/provider/callback/", None, NO_PROVIDER),
    ("get", "/accounts/provider/name/", None, NO_PROVIDER),
    ("post", "/accounts/provider/unlink/", None, NO_PROVIDER),
]

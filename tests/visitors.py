"""Lists of HTTP statuses, one for each of the ROLES, for use in the `routes.py` tables."""

ROLES = ["guest", "owner", "friend", "outsider", "blocked"]
ANYONE = [200] * 5
REDIRECTS = [302] * 5
MEMBERS = [302, 200, 200, 200, 200]
MEMBERS_API = [401, 200, 200, 200, 200]
GUESTS = [200, 302, 302, 302, 302]
OWNER = [404, 200, 404, 404, 404]
SEATED = [404, 200, 200, 404, 404]

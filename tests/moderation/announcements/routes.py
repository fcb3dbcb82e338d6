from tests.visitors import REDIRECTS

ROWS = [("post", "/announcements/1/dismiss/", None, REDIRECTS)]

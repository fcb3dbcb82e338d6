import re

import pytest
from django.utils import translation

from moderation.models import Announcement, ModerationEntry
from tests.helpers import Person, ist
from tests.moderation.acts import act

ADD = "/admin/moderation/announcement/add/"
# In UTC, in which tests begin at 06:30.
FORM = {
    "text_en-gb": "Closed <b>tonight</b>",
    "text_hi": "आज रात बंद",
    "starts_at": "2031-03-12T07:30",
    "ends_at": "2031-03-12T08:30",
}
SHOWN = "Closed &lt;b&gt;tonight"


def test_it_shows_from_its_start_to_its_end_in_the_readers_language(host, guest, set_clock):
    host.post(ADD, FORM)
    assert ModerationEntry.objects.get().action == "announced"
    assert "offer announcement" not in guest.get("/").text
    set_clock(ist(12, 13))
    assert all(SHOWN in guest.get(page).text for page in ("/", "/help/"))
    assert "offer announcement" in guest.get("/").text
    assert FORM["text_hi"] in guest.get("/", headers={"Accept-Language": "hi"}).text
    assert SHOWN not in guest.get("/offline/practice/").text
    set_clock(ist(12, 14))
    assert "offer announcement" not in guest.get("/").text


def test_dismissing_hides_that_one_on_that_device(host, guest, set_clock):
    host.post(ADD, FORM)
    host.post(ADD, FORM | {"starts_at": FORM["ends_at"], "ends_at": "2031-03-13T00:00"})
    set_clock(ist(12, 13))
    first = Announcement.objects.earliest("starts_at")
    assert guest.post(f"/announcements/{first.pk}/dismiss/", {"next": "/help/"}).url == "/help/"
    assert SHOWN not in guest.get("/").text
    assert SHOWN in Person().get("/").text
    set_clock(ist(12, 14))
    assert SHOWN in guest.get("/").text


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"text_hi": " "}, "is required"),
        ({"text_en-gb": "x" * 201}, "at most 200"),
        ({"ends_at": "2031-03-12T07:00"}, "must end after it starts"),
        ({"starts_at": "2031-03-12T08:00", "ends_at": "2031-03-14T00:00"}, "some of that time"),
    ],
)
def test_a_bad_one_is_refused_and_its_words_are_kept(host, change, problem):
    host.post(ADD, FORM)
    page = host.post(ADD, FORM | change).text
    assert problem in page
    assert (FORM["text_hi"] in page or SHOWN in page, Announcement.objects.count()) == (True, 1)


def test_only_a_superuser_writes_or_ends_one(host, moderator, guest, set_clock):
    assert moderator.post(ADD, FORM).status_code == 403
    host.post(ADD, FORM)
    assert act(moderator, "end-now", Announcement.objects.get()).status_code == 403
    act(host, "end-now", Announcement.objects.get())
    set_clock(ist(12, 13))
    assert SHOWN not in guest.get("/").text
    assert host.post(ADD, FORM).status_code == 302


def test_a_line_break_counts_as_one_character(host):
    host.post(ADD, FORM | {"text_en-gb": f"{'x' * 100}\r\n{'y' * 99}"})
    assert len(Announcement.objects.get().text) == 200


def test_a_third_language_gets_a_field_and_older_announcements_in_the_first(host, settings):
    host.post(ADD, FORM)
    settings.LANGUAGES = [*settings.LANGUAGES, ("fr", "français")]
    assert re.search(r">French:</label>.*?name=.text_fr", host.get(ADD).text, re.S)
    with translation.override("fr"):
        assert Announcement.objects.get().text == FORM["text_en-gb"]

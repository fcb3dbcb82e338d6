import hashlib
import string
import unicodedata
from urllib.parse import quote

import pytest
from allauth.account.models import EmailAddress
from hypothesis import given
from hypothesis import strategies as st

from accounts import alphabets, names
from accounts.models import User
from moderation.actions import members
from tests.helpers import Person, member

ZWNJ, ZWJ = "\u200c", "\u200d"
EYELASH = f"सुर्{ZWJ}या"
LETTERS = [c for c in map(chr, alphabets.INDIC) if alphabets.script_of(c)]


@pytest.mark.parametrize(
    "name",
    [
        *("प्रिया_12", "राम१२", "दुःख", "हँसी", "अॅना", "बैडमिंटन", "मोदक", EYELASH),
        *("সৌরভ", f"র{ZWJ}্যাব", "অ্যানি", "ਸਿੱਧੂ", "ਗੁਰਪ੍ਰੀਤ", "ધ્રુવ", "ସୌମ୍ୟ", "கோகிலா"),
        *(f"రామ్{ZWNJ}కుమార్", "ಕೀರ್ತಿ", "അർജുൻ", f"ரிக்{ZWNJ}ஷா"),
    ],
)
def test_a_real_name_is_kept_as_it_is_written(guest, name):
    assert guest.sign_up(name).status_code == 302
    assert User.objects.get().username == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (f"{ZWJ}रा{ZWNJ}म{ZWJ}", "राम"),
        (f"సుమన్{ZWNJ}", "సుమన్"),
        (f"கண்{ZWNJ}ணன்", "கண்ணன்"),
        (f"सुर्{ZWJ}{ZWJ}या", EYELASH),
        (f"അര്{ZWJ}ജുന്{ZWJ}", "അർജുൻ"),
        ("\u095bोया", "ज\u093cोया"),
        (unicodedata.normalize("NFD", "கோகிலா"), "கோகிலா"),
        ("अ\u093eल\u093e\u0947क", "आलोक"),
        (f"an{ZWJ}na", "anna"),
    ],
)
def test_a_name_has_one_form_however_it_was_typed(typed, kept):
    assert names.tidy(typed) == kept


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("रामkumar", "mixes two scripts"),
        ("राમन", "mixes two scripts"),
        ("ram१", "mixes two scripts"),
        ("राम कुमार", "cannot have spaces"),
        ("राम।", "only the letters"),
        ("ाराम", "has no letter"),
        ("राम_ी", "has no letter"),
        ("सुरेेश", "doubled"),
        ("ओम", "vowel sign counts"),
        ("रा" * 11, "vowel sign counts"),
        (EYELASH.replace(ZWJ, ""), "is taken"),
        (EYELASH.replace(ZWJ, ZWNJ), "is taken"),
        ("जोया", "looks too much like"),
        ("ಅಜಯ", "looks too much like"),
        ("ഠഠഠ", "looks too much like"),
        ("००0", "looks too much like"),
        *(
            (name, "staff")
            for name in [
                *("एडमिन", "मुख्य_प्रशासक", "मॉडरेटर७", "कोड-ब्रेकर", "स्टाफ़", "1स्टाफ"),
                *(f"व्{ZWJ}यवस्थापक", "অ্যাডমিন", "அட்மின்", "అడ్మిన్", "അഡ്മിൻ", "એડમિન"),
            ]
        ),
    ],
)
def test_a_refusal_names_its_cause(guest, name, says):
    for taken in EYELASH, "ज\u093cोया", "అజయ", "ooo":
        User.objects.create(username=taken)
    assert says in guest.sign_up(name).text
    assert User.objects.count() == 4


@given(st.text(string.ascii_letters + string.digits + "_-", min_size=3, max_size=20))
def test_a_released_name_stays_valid_and_keeps_its_skeleton(name):
    released = name.lower().translate(str.maketrans("01i5-", "olls_"))
    names.validate_username(name)
    assert names.tidy(name) == name
    assert names.skeleton(name) == released.replace("rn", "m").replace("vv", "w")


def test_no_upgrade_changes_a_stored_skeleton_or_outgrows_its_column():
    """If a new list of confusables fails this, a migration must work the skeletons out again."""
    of_unicode_14 = [c for c in LETTERS if c not in "\u0cf3\u0c5c\u0cdc\u0b53\u0b54"]
    skeletons = [names.skeleton(letter) for letter in of_unicode_14]
    assert max(map(len, skeletons)) * names.LONGEST <= names.LONGEST_SKELETON
    assert hashlib.sha256(" ".join(skeletons).encode()).hexdigest()[:12] == "5fd1062f0224"


@given(st.text(["र", "क", "अ", "ा", "े", "्", "़", "ന", "്", ZWJ, ZWNJ, "a", "\u200b"], max_size=8))
def test_tidying_twice_changes_nothing_in_a_name_that_can_be_kept(typed):
    name = names.tidy(typed)
    if alphabets.SPELLING.fullmatch(name):
        assert names.tidy(name) == name


@pytest.mark.parametrize("typed", [EYELASH, "सुर्या", f" @सु{ZWNJ}र्{ZWNJ}या{ZWJ} "])
def test_a_member_is_found_however_their_name_is_typed(owner, moderator, typed):
    surya = member(EYELASH)
    assert Person().sign_in(typed).status_code == 302
    assert owner.ask(typed).json()["outgoing"] == [EYELASH]
    assert owner.get(f"/players/{quote(typed)}/").context["person"] == surya.user
    found = moderator.get("/admin/accounts/user/", {"q": typed}).context["cl"].result_list
    assert list(found) == [surya.user]
    members.reset_name(moderator.user, surya.user, "A test")
    assert Person().sign_in(typed).status_code == 302
    assert "is taken" in Person().sign_up(typed).text


def test_a_look_alike_does_not_sign_in_or_find_anybody(owner):
    member("ज\u093cोया")
    assert Person().sign_in("जोया").status_code == 200
    assert owner.ask("जोया").status_code == owner.ask("0wner").status_code == 404


def test_the_longest_name_goes_through_a_link_the_download_and_mail(owner, mailoutbox):
    name = "औ" * names.LONGEST
    person = member(name)
    link = f"https://play.example.com{person.user.get_absolute_url()}?from=share"
    assert link.isascii()
    assert owner.ask(link).json()["outgoing"] == [name]
    assert person.download()["account"]["username"] == name
    EmailAddress.objects.create(user=person.user, email="a@example.com", verified=True)
    Person().post("/accounts/password/reset/", {"email": "a@example.com"})
    assert name in mailoutbox[0].message().as_bytes().decode()

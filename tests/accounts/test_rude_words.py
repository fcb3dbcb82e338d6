import pytest

from accounts import guest_names
from accounts.rude_words import WordList

WORDS = WordList()
RUDE = """shithead99 sh1t 5h1t_99 s_h_i_t shiiiit ShItHeAd xXfuckXx fuuck f*ck fvck_you a55hole99
big_dick BigDick bigdick b!tch n1gg3r blow_job ｆｕｃｋ fück fuсk f\u200buck
madarchod m4d4rch0d Chutiya_7 bhen-chod gaandu bhosdike terilund
चूतिया चुतिया99 मादरचोद गाँडू गाण्डू रण्डी भोसड़ीके चू_ति_या ਚੂਤਿਯਾ""".split()  # noqa: SIM905
INNOCENT = """Harshit Kshitij Dikshit Cassandra Hancock Sussex_fan classic_9 analyst7 grape_juice
हर्षित Shital Ishita Akshit Poornima Gandhi Anu_S Ana1 Anuska Raj455 Scunthorpe therapist Nigeria
xX_tiger_Xx Hardcore_7 Push_It Yoshito cocktail गांधी गांडीव छोड़ चौधरी""".split()  # noqa: SIM905


def test_rude_words_are_found_through_the_usual_disguises():
    assert [name for name in [*RUDE, "The Shit Club"] if not WORDS.rude_word_in(name)] == []


def test_real_names_and_ordinary_words_pass():
    names = [*INNOCENT, "Music Until Dawn", "Class 5 S", *guest_names.ANIMALS]
    assert [name for name in names if WORDS.rude_word_in(name)] == []


@pytest.mark.parametrize(
    ("refused", "allowed", "name", "found"),
    [
        (["Noob"], [], "n00b_7", "noob"),
        (["noob"], [], "snoober", None),
        (["*noob*"], [], "snoober", "noob"),
        (["therapist"], [], "therapist", "therapist"),
        ([], ["Randi"], "Randi_99", None),
        ([], ["randi"], "RandiHansen", None),
        ([], ["randi"], "Randi_bitch", "bitch"),
        ([], ["dick"], "dickhead", "dickhead"),
    ],
)
def test_a_moderators_words_change_only_what_they_name(refused, allowed, name, found):
    assert WordList(refused, allowed).rude_word_in(name) == found

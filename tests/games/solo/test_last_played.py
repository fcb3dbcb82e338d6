from tests.helpers import ist


def test_the_unlimited_link_opens_the_difficulty_played_last(guest, set_clock):
    easy = guest.play(guest.open(secret="1234"), "1122")
    set_clock(ist(12, 12, 1))
    guest.play(guest.open(difficulty="hard", secret="123456"), "112233")
    assert guest.get("/play/").context["table"].difficulty == "hard"
    set_clock(ist(12, 12, 2))
    guest.play(easy, "3344")
    assert guest.get("/play/").context["table"].difficulty == "easy"

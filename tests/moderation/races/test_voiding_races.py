from uuid import uuid4

from games.bots import BOTS
from leaderboards import ratings
from tests.moderation.acts import act


def standing(*people):
    return [
        (rating := each.read("/stats")["rating"]) and (rating["value"], rating["races"])
        for each in people
    ]


def test_voiding_a_cheats_races_refunds_the_rivals_once_and_can_be_undone(
    moderator, owner, friend, outsider
):
    ratings.rate_against_bot(uuid4(), friend.user.pk, BOTS[2], 1)
    honest = standing(friend)
    for rival in friend, friend, outsider:
        ratings.rate_pair(uuid4(), owner.user.pk, rival.user.pk, 1)
    cheated = standing(owner, friend, outsider)
    for _ in range(2):
        act(moderator, "void-all-races", owner.user)
        assert standing(owner, friend, outsider) == [None, *honest, None]
    (notice,) = friend.user.notices.from_the_site()
    assert "no longer counts 2 of your races" in notice.text
    assert "Reason" not in notice.text
    act(moderator, "restore-all-races", owner.user)
    assert standing(owner, friend, outsider) == cheated


def test_one_race_is_voided_from_either_side(moderator, owner, friend):
    ratings.rate_pair(uuid4(), owner.user.pk, friend.user.pk, 1)
    assert "won" in moderator.get("/admin/leaderboards/ratedrace/?q=owner").text
    act(moderator, "void", friend.user.rated_races.get())
    assert standing(owner, friend) == [None, None]

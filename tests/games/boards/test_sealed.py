from games.boards.models import Board


def test_a_sealed_loss_shows_no_secret_or_review_until_it_is_unsealed(guest):
    board = guest.lose()

    def shown():
        return (
            guest.read(f"/boards/{board['id']}")["secret"],
            guest.download()["rounds"][0]["secret"],
            guest.review(board).status_code,
            guest.get(f"/stats/rounds/{board['id']}/").status_code,
        )

    Board.objects.update(sealed=True)
    assert shown() == (None, None, 409, 409)
    Board.objects.update(sealed=False)
    assert shown() == ("1234", "1234", 200, 200)

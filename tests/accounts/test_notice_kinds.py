import pytest

from accounts.models.notices import KINDS, NoticeKind


def test_a_second_kind_cannot_take_a_name_that_stored_notices_use():
    first = KINDS["suspended"]
    with pytest.raises(ValueError, match="already a kind of notice named suspended"):
        NoticeKind("suspended", "Other words")
    assert KINDS["suspended"] is first

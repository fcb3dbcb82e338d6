from accounts.models.clubs import Club, Membership
from accounts.models.friendships import Block, Friendship
from accounts.models.names import EarlierName, ListedWord
from accounts.models.notices import Notice
from accounts.models.players import FORMER_PLAYER, Player, guest_expiry
from accounts.models.users import FOR_GOOD, Members, User, validate_distinct

__all__ = [
    "FORMER_PLAYER",
    "FOR_GOOD",
    "Block",
    "Club",
    "EarlierName",
    "Friendship",
    "ListedWord",
    "Members",
    "Membership",
    "Notice",
    "Player",
    "User",
    "guest_expiry",
    "validate_distinct",
]

"""Tells open sockets, through Redis, to read again. Losing a broadcast only delays them."""

import asyncio
import hashlib
import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from common.circuit_breaker import CircuitBreaker

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.5

breaker = CircuitBreaker(pause_seconds=1)


def room_group(room_id: object) -> str:
    return f"room.{room_id}"


def member_group(user_id: object) -> str:
    return f"member.{user_id}"


def session_group(session_key: str) -> str:
    return f"session.{hashlib.sha256(session_key.encode()).hexdigest()}"


async def send(group: str, message: dict[str, Any]) -> None:
    if not breaker.allows_call():
        return
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            if layer := get_channel_layer():
                await layer.group_send(group, message)
    except (RedisError, OSError) as error:
        breaker.trip()
        logger.warning("Could not publish through Redis: %r", error)
    else:
        breaker.reset()


def broadcast(group: str, kind: str = "changed") -> None:
    def send_now() -> None:
        async_to_sync(send)(group, {"type": kind})

    transaction.on_commit(send_now, robust=True)

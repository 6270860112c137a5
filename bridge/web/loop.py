"""Waits on waitress's connections, at a cost that does not grow with the idle ones.

Waitress's own loop asks every connection what it wants on each turn, and spins while a worker is
sending. With 200 adapters connected, that took more time than their requests.
"""

import time
from contextlib import nullcontext
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel

# Waitress marks a connection as timed out without a word, so all are asked this often.
_SWEEP_SECONDS = 1.0


class Loop:
    def __init__(self, channels: dict[int, Any]) -> None:
        """`channels` is waitress's map of its listener, its trigger and its connections."""
        self._channels = channels
        self._selector = DefaultSelector()
        self._watched: dict[int, tuple[Any, int]] = {}
        # Those whose wants can change with no event on their own socket.
        self._busy: set[int] = set()

    def run(self) -> None:
        """Until every channel is closed."""
        next_sweep = 0.0
        with self._selector:
            while self._channels:
                if time.monotonic() >= next_sweep:
                    next_sweep = time.monotonic() + _SWEEP_SECONDS
                    self._busy.update(self._channels)
                for fd in tuple(self._busy):
                    self._watch(fd)
                for key, events in self._selector.select(_SWEEP_SECONDS):
                    self._handle(key.fd, key.data, events)

    def _handle(self, fd: int, channel: Any, events: int) -> None:
        self._busy.add(fd)
        for event, handle in ((EVENT_READ, wasyncore.read), (EVENT_WRITE, wasyncore.write)):
            # Reading may have closed it.
            if events & event and fd in self._channels:
                handle(channel)
        if channel.accepting:
            self._busy.update(self._channels.keys() - self._watched.keys())

    def _watch(self, fd: int) -> None:
        channel = self._channels.get(fd)
        events = _wanted(channel) if channel else 0
        if (channel, events) != self._watched.get(fd):
            if self._watched.pop(fd, None):
                self._selector.unregister(fd)
            if events:
                self._selector.register(fd, events, channel)
                self._watched[fd] = channel, events
        if channel is None or (isinstance(channel, HTTPChannel) and events == EVENT_READ):
            self._busy.discard(fd)


def _wanted(channel: Any) -> int:
    # A worker holds this lock while it sends, and until then it only seems that there is more to.
    with channel.outbuf_lock if isinstance(channel, HTTPChannel) else nullcontext():
        return EVENT_READ * bool(channel.readable()) | EVENT_WRITE * bool(channel.writable())

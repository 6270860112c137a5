"""Waits on waitress's connections, at a cost that does not grow with the idle ones.

Waitress's own loop asks every connection what it wants on each turn, and spins while a worker is
sending. With 200 adapters connected, that takes more time than their requests.

Syncs and messages are answered in this thread. They queue for the one database anyway, and handing
each to a worker and back would cost about as much as a sync.
"""

import threading
import time
from collections import deque
from contextlib import nullcontext
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel

# Waitress marks a connection as timed out without a word, so all are asked this often.
_SWEEP_SECONDS = 1.0
_ONE_SEND = 18_000
_BRIEF = ("/sync", "/messages")


class Loop:
    def __init__(self, server: Any, channels: dict[int, Any]) -> None:
        """`channels` is waitress's map of its listener, its trigger and its connections."""
        self.thread = threading.Thread(target=self._run, daemon=True)
        self._server = server
        server.add_task, server.pull_trigger = self._take, self._wake
        # A reply's head and body then leave in one packet.
        server.adj.send_bytes = _ONE_SEND
        self._asking: deque[Any] = deque()
        self._channels = channels
        self._selector = DefaultSelector()
        self._watched: dict[int, tuple[Any, int]] = {}
        # Those whose wants can change with no event on their own socket.
        self._busy: set[int] = set()

    def _run(self) -> None:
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
        while self._asking:
            self._answer(self._asking.popleft())

    def _take(self, channel: Any) -> None:
        if threading.current_thread() is self.thread:
            # Waitress still holds the channel's lock.
            self._asking.append(channel)
        else:
            self._server.task_dispatcher.add_task(channel)

    def _answer(self, channel: Any) -> None:
        first, *more = channel.requests
        # Behind an unsent reply, waitress may wait for this very thread to send it.
        if more or channel.total_outbufs_len or first.error or not first.path.endswith(_BRIEF):
            self._server.task_dispatcher.add_task(channel)
            return
        try:
            channel.service()
        except Exception:
            channel.handle_error()
        else:
            wasyncore.write(channel)

    def _wake(self) -> None:
        if threading.current_thread() is not self.thread:
            self._server.trigger.pull_trigger()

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

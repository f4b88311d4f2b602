"""The threads that answer requests. One that has a long answer to send is replaced meanwhile."""

import threading

from django.db import connections
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.task import ThreadedTaskDispatcher

# Not kept on the connection, whose next request may start before this one has tidied up.
_this_thread = threading.local()


class Pool(ThreadedTaskDispatcher):  # type: ignore[misc]
    def __init__(self, size: int) -> None:
        super().__init__()
        self.size, self.resizing, self.stopped = 0, threading.Lock(), False
        self.grow(size)

    def grow(self, by: int) -> None:
        with self.resizing:
            if not self.stopped:
                self.set_thread_count(self.size + by)
                self.size += by

    def stop_growing(self) -> None:
        with self.resizing:
            self.stopped = True


class Connection(HTTPChannel):  # type: ignore[misc]
    """Waitress makes a thread wait once `outbuf_high_watermark` bytes are unsent."""

    to_send = 0

    def service(self) -> None:
        # A visitor may ask again without having read the earlier answers.
        self.to_send = self.total_outbufs_len
        _this_thread.is_replaced = False
        try:
            super().service()
        finally:
            if _this_thread.is_replaced:
                self.server.task_dispatcher.grow(-1)

    def write_soon(self, data: bytes) -> int:
        self.to_send += len(data)
        if self.to_send > self.adj.outbuf_high_watermark and not _this_thread.is_replaced:
            if self.server.task_dispatcher.stopped:
                raise ClientDisconnected
            self.server.task_dispatcher.grow(1)
            _this_thread.is_replaced = True
            # The view has returned, and PostgreSQL allows only 100 connections.
            connections.close_all()
        return super().write_soon(data)

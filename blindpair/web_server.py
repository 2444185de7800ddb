"""The web server of `blindpair serve`: Waitress, with a thread set aside for labelling."""

import gc
import socket
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.task import ThreadedTaskDispatcher

from annotation.api.labelling.tasks import EXCHANGE


class Lanes:
    """Annotators never wait behind downloads or sign-ins.

    One thread serves them faster than several: SQLite takes one writer at a time, and drops a
    connection's cache whenever another one has written.
    """

    def __init__(self, general: ThreadedTaskDispatcher) -> None:
        self._general, self._labelling = general, ThreadedTaskDispatcher()
        self._labelling.set_thread_count(1)

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        labelling = not request.error and request.path.endswith(EXCHANGE)
        (self._labelling if labelling else self._general).add_task(channel)

    def shutdown(self) -> None:
        self._general.shutdown()
        self._labelling.shutdown()


def web_server(listener: socket.socket) -> Any:
    server: Any = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=4,
        connection_limit=900,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=not settings.PROXY_COUNT,
    )
    server.task_dispatcher = Lanes(server.task_dispatcher)
    # Full collections would otherwise walk all that has been imported, in mid-request.
    gc.freeze()
    return server

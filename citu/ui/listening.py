"""Take a port on loopback."""

import socket

from citu.model.errors import UserError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8501
"""Tried first, so that a bookmarked selection usually opens again."""


def listen(port: int | None) -> socket.socket:
    """Listen on this port, on a free one for 0, or else on the usual one if that is free."""
    if port is not None and not 0 <= port <= 65535:
        raise UserError("app.no_such_port", port=port)
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        code = "app.port_reserved" if isinstance(error, PermissionError) else "app.port_in_use"
        raise UserError(code, port=port) from error
    # Connections inherit this. Without it, each small answer waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener

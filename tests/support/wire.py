"""Bare HTTP, for requests that a client library would not send, or would not leave unfinished."""

import http.client
import socket


def connect(server, data=b""):
    """A connection to one of our own servers, on which `data` has been sent."""
    host, port = server.url.removeprefix("http://").split(":")
    connection = socket.create_connection((host, int(port)), timeout=30)
    connection.sendall(data)
    return connection


def head(line, client=None, size=0, *headers):
    """The head of a request with that client's token, which announces `size` bytes of JSON."""
    lines = [f"{line} HTTP/1.1", "Host: judge", *headers]
    if client:
        lines.append(f"Authorization: {client.headers['Authorization']}")
    if size:
        lines += ["Content-Type: application/json", f"Content-Length: {size}"]
    return "\r\n".join([*lines, "", ""]).encode()


def answer(connection):
    """The status and body of the next answer."""
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read()

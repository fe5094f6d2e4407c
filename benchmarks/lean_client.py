"""Many HTTP clients on one thread. A usual library would take more of the shared cores than the judge."""

import json
import re
import select
import socket
from urllib.parse import urlsplit

_LENGTH = re.compile(rb"content-length: (\d+)")


def post_all(url, authorization, bodies, clients):
    """Posts each body as JSON, one at a time on each of that many connections. Returns the answers."""
    place = urlsplit(url)
    head = (
        f"POST {place.path} HTTP/1.1\r\nHost: {place.netloc}\r\nAuthorization: {authorization}\r\n"
        "Content-Type: application/json\r\nContent-Length: %d\r\n\r\n"
    ).encode()
    waiting, answers, received = iter(bodies), [], {}

    def send_next(connection):
        if (body := next(waiting, None)) is None:
            del received[connection.fileno()]
            connection.close()
        else:
            data = json.dumps(body).encode()
            connection.sendall(head % len(data) + data)

    with select.epoll() as poller:
        for _ in range(clients):
            connection = socket.create_connection((place.hostname, place.port))
            received[connection.fileno()] = connection, bytearray()
            poller.register(connection, select.EPOLLIN)
            send_next(connection)
        while received:
            for descriptor, _ in poller.poll():
                connection, data = received[descriptor]
                data += (more := connection.recv(65536))
                assert more, "the server closed a connection"
                headers, is_whole, body = data.partition(b"\r\n\r\n")
                if is_whole and len(body) == int(_LENGTH.search(headers)[1]):
                    assert headers.startswith(b"HTTP/1.1 200"), data
                    answers.append(json.loads(body))
                    data.clear()
                    send_next(connection)
    return answers

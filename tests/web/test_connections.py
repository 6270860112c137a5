"""The service's own loop over its connections, tried over real sockets."""

import json
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest

from bridge.web.server import MOST_CONNECTIONS
from tests.casts import started
from tests.harness import OWNER

SYNC = {"adapter": "tab", "protocol": 1}


@pytest.fixture
def table(service):
    return started(service)


def request_for(table, route, body, *headers):
    data = json.dumps(body)
    head = [f"POST /v1/tables/{table.id}/{route} HTTP/1.1", "Host: 127.0.0.1", *headers]
    head += [f"Authorization: Bearer {OWNER}", f"Content-Length: {len(data)}"]
    return "\r\n".join([*head, "", data]).encode()


def whisper(key, text):
    return {"id": key, "sender": {"id": "id-Ada", "name": "Ada"}, "text": text}


def connected(table):
    return socket.create_connection(("127.0.0.1", table.host.port), timeout=60)


def answer_on(line):
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, json.load(response)


def all_that_comes(line):
    return b"".join(iter(lambda: line.recv(65536), b""))


def test_idle_connections_hold_nobody_up_and_are_served_when_they_speak(table):
    with ExitStack() as opened:
        idle = [opened.enter_context(connected(table)) for _ in range(60)]
        assert "Dodge" in table.whisper("Ada", "dodge").to("Ada")
        for line in idle:
            line.sendall(request_for(table, "sync", SYNC))
        assert [answer_on(line)[0] for line in idle] == [200] * len(idle)


def test_one_connection_takes_brief_and_other_requests_in_turn(table):
    with closing(HTTPConnection("127.0.0.1", table.host.port, timeout=60)) as line:
        for route, body in [("sync", SYNC), ("interpret", {"actor": "Maren", "text": "dodge"})] * 3:
            path, token = f"/v1/tables/{table.id}/{route}", {"Authorization": f"Bearer {OWNER}"}
            line.request("POST", path, json.dumps(body), token)
            response = line.getresponse()
            assert response.status == 200, response.read()
            assert json.load(response)


def test_half_a_request_holds_nobody_up(table):
    sent = request_for(table, "messages", whisper("slow", "attack the troll"))
    with connected(table) as line:
        line.sendall(sent[:-9])
        assert "Dodge" in table.whisper("Cob", "dodge").to("Cob")
        line.sendall(sent[-9:])
        assert "Attack Troll" in answer_on(line)[1]["effects"][0]["text"]


def test_requests_sent_without_waiting_are_answered_in_order(table):
    first = request_for(table, "messages", whisper("one", "dodge"))
    last = request_for(table, "messages", whisper("two", "attack the troll"), "Connection: close")
    with connected(table) as line:
        line.sendall(first + request_for(table, "sync", SYNC) + last)
        replies = all_that_comes(line).split(b"HTTP/1.1 200 OK")[1:]
    assert [b'"lease"' in each for each in replies] == [False, True, False]
    assert b"It replaces: Dodge" in replies[2]


def test_a_long_reply_waits_for_a_slow_reader_while_others_are_served(table):
    for _ in range(90):
        table.whisper("Ada", "lol " * 100)
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.settimeout(60)
        line.connect(("127.0.0.1", table.host.port))
        line.sendall(request_for(table, "sync", SYNC) * 80)
        assert "Dodge" in table.whisper("Cob", "dodge").to("Cob")
        line.sendall(request_for(table, "sync", SYNC, "Connection: close"))
        replies = all_that_comes(line).split(b"HTTP/1.1 200 OK")[1:]
    assert len(replies) == 81
    assert all(len(json.loads(each.partition(b"\r\n\r\n")[2])["effects"]) > 180 for each in replies)


def test_connections_that_are_cut_leave_the_service_whole(table):
    for _ in range(40):
        with connected(table) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            line.sendall(request_for(table, "sync", SYNC))
    assert "Dodge" in table.whisper("Ada", "dodge").to("Ada")


def test_what_is_not_http_is_refused(table):
    with connected(table) as line:
        line.sendall(b"\xff\xfe /sync\r\n\r\n")
        assert b" 400 " in all_that_comes(line).splitlines()[0]
    assert "Dodge" in table.whisper("Ada", "dodge").to("Ada")


def test_stopping_closes_open_connections(table):
    with connected(table) as line:
        line.sendall(request_for(table, "sync", SYNC))
        assert answer_on(line)[0] == 200
        table.host.stop()
        assert line.recv(1) == b""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files to set")
@pytest.mark.parametrize(("hard", "room"), [(1000, MOST_CONNECTIONS), (256, 156)])
def test_connections_fit_the_files_that_may_be_opened(hard, room):
    script = f"""if True:
        import resource
        from bridge.web.server import _room_for_connections
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))
        print(_room_for_connections(), resource.getrlimit(resource.RLIMIT_NOFILE)[0])
    """
    taken, allowed = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert taken == room < allowed

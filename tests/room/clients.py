"""A host on the loopback address, and pages without a browser."""

import asyncio
import html
import json
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager

from tornado import httpserver, netutil, web
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from stocklesson.engine.games import GAMES
from stocklesson.lessons.catalog import find_lesson
from stocklesson.room import chores
from stocklesson.room.records import new_room
from stocklesson.room.server.routes import routes
from stocklesson.room.server.site import Site, cookie_name

PATIENCE = 60  # seconds; only a failing test waits this long


class Page:
    """Holds what the page's script would: the latest of each thing sent, and the copy of the room."""

    def __init__(self, socket, unread):
        self.socket, self.latest, self.received, self.copy = socket, {"html": ""}, [], None
        self.unread, self.parts = unread, {}

    @classmethod
    async def open(cls, url, headers=None, **hello):
        request = HTTPRequest(url.replace("http", "ws", 1), headers=headers)
        unread = asyncio.Queue()  # Tornado's own holds one message, and while it is full no ping is answered.
        socket = await websocket_connect(
            request, on_message_callback=unread.put_nowait, compression_options={}
        )
        page = cls(socket, unread)
        await page.do("hello", **hello)
        return page

    @property
    def html(self):
        return self._filled(self.latest["html"])

    def _filled(self, text):
        return re.sub(r"<!--slot:(\w+)-->", lambda slot: self._filled(self.parts[slot[1]]), text)

    @property
    def notice(self):
        return html.unescape(re.search('id="room-notice"[^>]*>(.*?)</p>', self.html, re.S)[1])

    @property
    def my_turn(self):
        """What a move must carry, if this page is asked for one."""
        asked = re.search(r'data-decision="\w+" data-turn="([\d.]+)"', self.html)
        return asked and asked[1]

    def send(self, action, **fields):
        self.socket.write_message(json.dumps({"action": action, **fields}))

    async def read(self):
        async with asyncio.timeout(PATIENCE):  # Python 3.11's wait_for can swallow a cancellation.
            text = await self.unread.get()
        if text is None:
            raise ConnectionError(self.socket.close_code)
        news = json.loads(text)
        self.received.append(news)
        self.latest |= news
        self.parts |= news.get("parts", {})
        if copy := news.get("copy"):
            records = ({} if copy["whole"] else self.copy["records"]) | copy["records"]
            self.copy = copy | {"records": {name: text for name, text in records.items() if text}}
        return news

    async def settle(self):
        """The answer to a second ping comes after every screen that was due before the first."""
        for _ in range(2):
            self.send("ping")
            while await self.read():
                pass
        return self

    async def do(self, action, **fields):
        self.send(action, **fields)
        return await self.settle()

    async def until(self, condition):
        while not (condition in self.html if isinstance(condition, str) else condition()):
            await self.read()
        return self

    async def move(self):
        return await self.do("move", turn=self.my_turn, move="0")


class Server:
    url: str
    key: str

    @property
    def cookie(self):
        return {"Cookie": f"{cookie_name(self.key)}={self.key}"}

    @property
    def only_room(self):
        (live,) = self.site.open_rooms.values()
        return live.room

    async def teacher(self, **hello):
        return await Page.open(self.url + "panel/socket", self.cookie, **hello)

    async def phone(self, **hello):
        return await Page.open(self.url + "socket", **hello)

    async def room(self, activity, names=(), **settings):
        """A teacher with an open room, and a phone in it for each name."""
        teacher = await (await self.teacher()).do("open", activity=activity)
        for name, value in settings.items():
            await teacher.do("set", name=name, value=value)
        return teacher, [await self.join(teacher.latest["room"], name) for name in names]

    async def join(self, code, name):
        return await (await self.phone()).do("join", code=code, name=name)


@asynccontextmanager
async def serving(folder):
    """The handlers in this process, so that a test can look inside."""
    server, sockets = Server(), netutil.bind_sockets(0, "127.0.0.1")
    server.url, server.key = f"http://127.0.0.1:{sockets[0].getsockname()[1]}/", "a-test-key"
    server.site = Site(folder, server.key)
    http = httpserver.HTTPServer(web.Application(routes(server.site)))
    http.add_sockets(sockets)
    try:
        yield server
    finally:
        http.stop()
        server.site.close()


class Host(Server):
    """`stocklesson host` in a process of its own. Use it in a `with` block."""

    def __init__(self, folder, port=0, before=()):
        options = ["--ip", "127.0.0.1", "--port", str(port), "--folder", str(folder), "--no-browser"]
        command = [*before, sys.executable, "-m", "stocklesson.cli", "host", *options]
        environment = os.environ | {"PYTHONUTF8": "1"}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment)
        self.said = ""
        for line in self.process.stdout:
            self.said += line
            if found := re.search(r"((http://\S+:(\d+)/)teacher\?key=(\S+))", line):
                self.teacher_link, self.url, self.port, self.key = found.groups()
                return
        raise RuntimeError(f"The host did not start:\n{self.said}")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


async def asked(phones):
    """The phone whose turn it is, or None when the games are over."""
    async with asyncio.timeout(PATIENCE):
        while not all("sl-result" in phone.html for phone in phones):
            for phone in phones:
                if (await phone.settle()).my_turn:
                    return phone
    return None


async def play_out(phones):
    while phone := await asked(phones):
        await phone.move()


async def writing(server, names=("Mei",)):
    """A lesson's room at "Second thoughts"."""
    teacher, phones = await server.room("insider", names)
    await teacher.do("step", to="predict")
    for phone in phones:
        await phone.do("predict", guess="50")
    await teacher.do("step", to="play")
    for phone in phones:
        await phone.until("sl-game")
    await teacher.do("step", to="results")
    await (await teacher.do("yes")).do("step", to="reflect")
    for phone in phones:
        await phone.until("sl-text-saw")
    return teacher, phones


def playing(activity, names=("Mei",), **settings):
    """A room with no server, whose students have guessed and been dealt their games."""
    room = new_room(activity if activity in GAMES else find_lesson(activity))
    room.change(**settings)
    room.online = {room.join(name)[0] for name in names}
    room.go_to(room.steps[1])
    for player in room.players.values():
        room.receive(player, {"action": "predict", "guess": "50"})
    room.go_to("play")
    list(chores.chores(room))
    return room

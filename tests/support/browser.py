"""The web kit in Chromium, served on this machine."""

import base64
import io
import json
import os
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import numpy as np
from PIL import Image

SCRIPTS = Path(__file__).parent / "web"
NODE_MODULES = Path(os.environ["NODE_PATH"])
CANVAS = "viewer.canvas.toDataURL()"
# Meta's WebXR runtime, which stands in for a headset.
QUEST_3 = """;(window.quest = new IWER.XRDevice(IWER.metaQuest3, {
    stereoEnabled: true, fovy: 100 * Math.PI / 180})).installRuntime({forceInstall: true})"""

# The page counts a draw all the same, and a software renderer would take seconds for each frame.
WITHOUT_DRAWING = """for (const name of ["drawElementsInstanced", "drawArrays", "clear"])
    WebGL2RenderingContext.prototype[name] = () => {}"""


class Handler(SimpleHTTPRequestHandler):
    """As `python3 -m http.server`."""

    def guess_type(self, path):
        is_page = path.endswith(".html")
        return (not is_page and self.server.content_type) or super().guess_type(path)

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.asked.append(self.path)
        if fault := self.server.faults.get(urlsplit(self.path).path[1:]):
            self.go_wrong(fault)
        else:
            super().do_GET()

    def go_wrong(self, fault):
        """Answer as a bad line or an odd host would."""
        if fault in ("absent", "busy"):
            self.send_error(404 if fault == "absent" else 503)
        elif fault != "silent":
            path = Path(self.translate_path(self.path))
            content = (path / "index.html" if fault == "index" else path).read_bytes()
            middle = len(content) // 2
            content = {
                "page": b"<!doctype html><title>Not found</title>",
                "short": content[:middle],
                "heading": content.partition(b"\n")[0],
                "tail": content.rpartition(b"\nfunction ")[0],
                "damaged": content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :],
            }.get(fault, content)
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(content[:middle] if fault in ("cut", "stall") else content)
            if fault == "stall":
                self.server.closing.wait()


@contextmanager
def served(folder, content_type=None, faults=None):
    """`faults` has what goes wrong with a file, by its path. See `Handler.go_wrong`.

    A `content_type` is sent for every file but a page.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.content_type, server.asked = content_type, []
        server.faults, server.closing = faults or {}, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


class Page:
    """Any error or warning in its console fails the test, WebGL's too."""

    def __init__(self, process):
        self._process = process
        self._missing_files = False
        # More of puppeteer's viewport, such as `hasTouch`.
        self.device = {}

    def call(self, method, *arguments):
        """A method of puppeteer's page, such as "mouse.down"."""
        print(json.dumps([method, *arguments]), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        faults = [
            text
            for text in answer["complaints"]
            if not (self._missing_files and "Failed to load resource" in text)
        ]
        assert not faults, faults
        return answer["value"]

    def wait(self, condition):
        self.call("waitForFunction", condition, {"polling": 50, "timeout": 300_000})

    def run(self, body, **values):
        """What the body of an async function returns in the page."""
        function = f"async ({{{', '.join(values)}}}) => {{{body}}}"
        return self.call("evaluate", f"({function})({json.dumps(values)})")

    def probe(self, script, function, *arguments):
        """What a function of one of SCRIPTS makes of the viewer."""
        source = "data:text/javascript," + quote((SCRIPTS / script).read_text(encoding="utf-8"))
        return self.run(
            f"return (await import(source)).{function}(viewer, ...more)",
            source=source,
            more=arguments,
        )

    def add_headset(self):
        runtime = (NODE_MODULES / "iwer/build/iwer.min.js").read_text(encoding="utf-8")
        self.call("evaluateOnNewDocument", f"{runtime}\n{QUEST_3}")

    def visit(self, url, size, missing_files=False, **query):
        if self._missing_files:
            # The last page may still be asking its closed server for files.
            self.call("goto", "about:blank")
        self._missing_files = missing_files
        self.call("setViewport", {"width": size[0], "height": size[1]} | self.device)
        self.call("goto", f"{url}/web/?{urlencode(query)}")

    def open(self, url, size, missing_files=False, **query):
        """The page's message once it has loaded, which is empty if all is well."""
        self.visit(url, size, missing_files, **query)
        message = "document.querySelector('#status').textContent"
        self.call("waitForFunction", f"{message} !== 'Loading…'", {"polling": 50})
        return self.call("evaluate", message)

    def show(self, camera, frame, hidden=(), **controls):
        self.run(
            """
            viewer.cameras.followed = viewer.glade.index.cameras.find((c) => c.name === camera);
            Object.assign(viewer, {controls, time: viewer.glade.timeOf(frame), playing: false});
            viewer.hiddenRoles = new Set(hidden);
            """,
            camera=camera,
            frame=frame,
            hidden=hidden,
            controls=controls,
        )
        return self.picture()

    def picture(self, settled=True):
        """Unless `settled` is false, it waits for the cells round the camera."""
        drawn = "await viewer.settled(); " * settled + "viewer.draw()"
        return decoded(self.run(f"{drawn}; return {CANVAS}"))

    def enter_headset(self):
        self.call("waitForSelector", "#vr", {"visible": True})
        self.call("click", "#vr")
        self.call("waitForFunction", "viewer.headset.session", {"polling": 50})

    def next_frame(self, expression="null"):
        """An expression's value, just after the page has next drawn of its own accord."""
        return self.run(f"""
            return new Promise((resolve) => viewer.addEventListener("draw", function drawn() {{
                viewer.removeEventListener("draw", drawn);
                resolve({expression});
            }}))""")


@contextmanager
def _counting(folder):
    with served(folder) as server, chromium() as page:
        page.add_headset()
        page.call("evaluateOnNewDocument", WITHOUT_DRAWING)
        assert page.open(server.url, (320, 160), frame=1) == ""
        yield page


def heaviest_on_the_land(folder, across):
    """The most that a frame costs in a headset, from so many places a side."""
    with _counting(folder) as page:
        page.enter_headset()
        page.next_frame()
        return page.probe("sweep.mjs", "onTheLand", across)


def frames_on_a_walk(folder, half, step):
    """The usual and the longest milliseconds of scripts in a frame, from west to east."""
    with _counting(folder) as page:
        return page.probe("sweep.mjs", "onAWalk", half, step)


def heaviest_frames(folder):
    """The most that any frame costs, on a screen and with both eyes of a headset."""
    with _counting(folder) as page:
        screen = page.probe("sweep.mjs", "onScreen")
        page.enter_headset()
        page.next_frame()
        return {"screen": screen, "headset": page.probe("sweep.mjs", "inHeadset")}


def decoded(address):
    """sRGB from 0 to 1, indexed [row from the top, column]."""
    content = base64.b64decode(address.partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB")) / 255


@contextmanager
def chromium():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(["node", SCRIPTS / "chromium.cjs"], **pipes) as process:
        yield Page(process)

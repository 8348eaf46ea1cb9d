"""The same game in Chromium and natively, and what a packed site costs to download."""

import functools
import http.server
import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

from table import Row, under

HERE = Path(__file__).resolve().parent
GAME, HELLO = HERE / "browser", HERE.parent / "examples" / "hello"
COUNT = 100_000

# web/tests/support/chromium.ts says what these are for.
FLAGS = [
    "--headless",
    "--enable-logging=stderr",
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=800,600",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def pack(molt, game, site):
    done = subprocess.run([molt, "pack", game, "--web", "-o", site], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return site


def median_ms(command, stream):
    """Of the frames that the game reports on `stream`, where a browser quotes them among lines of its own."""
    seconds, others = [], []
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, stream: subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        deadline = threading.Timer(300, process.terminate)
        deadline.start()
        try:
            for line in getattr(process, stream):
                if frame := re.search(r'(?:^|")frame ([\d.e-]+)', line):
                    seconds.append(float(frame[1]))
                elif re.search(r'(?:^|")done\b', line):
                    return statistics.median(seconds) * 1000
                else:
                    others.append(line)
        finally:
            deadline.cancel()
            process.terminate()
    raise SystemExit(f"{command[0]} didn't finish the game:\n{''.join(others[-10:])}")


def in_browser(site, arguments):
    chromium = os.environ.get("MOLT_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        raise SystemExit("this needs chromium on the PATH, or its path in MOLT_CHROMIUM")
    options = f"<head><script>moltOptions = {json.dumps({'args': arguments, 'frames': 10**6})}</script>"
    (site / "bench.html").write_text((site / "index.html").read_text().replace("<head>", options, 1))
    with served(site) as address, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        return median_ms([chromium, *FLAGS, f"--user-data-dir={profile}", f"{address}/bench.html"], "stderr")


def download_bytes(molt):
    with tempfile.TemporaryDirectory() as scratch:
        site = pack(molt, HELLO, Path(scratch) / "site")
        return sum(file.stat().st_size for file in site.glob("[!.]*") if file.is_file())


def rows(molt, quick):
    frames = 10 if quick else 30
    yield f"In Chromium, beside native Molt: ms of script and submit, less the driver's, the median of {frames}"
    with tempfile.TemporaryDirectory() as scratch:
        site = pack(molt, GAME, Path(scratch) / "site")
        for kind in ("sprites", "actors"):
            arguments = [kind, str(COUNT), str(frames)]
            natively = median_ms([molt, "run", GAME, "--headless", "--", *arguments], "stdout")
            yield Row(f"{COUNT:,} {kind}", in_browser(site, arguments), natively)
    yield Row("examples/hello's download, MB", download_bytes(molt) / 1e6, target=under(1.5))

"""An X server of a test's own, with a window manager, a keyboard and a mouse."""

import ctypes
import os
import subprocess
import time

import pytest
from harness import PATIENCE, require_tool
from PIL import ImageGrab

SCREEN = (1024, 768)

# Windows have no frame and open at the top left, so that their coordinates are the screen's.
# The mouse keeps openbox's defaults, under which it grabs each click and then passes it on.
OPENBOX = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify><keepBorder>no</keepBorder></theme>
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <applications><application class="*">
    <decor>no</decor><focus>yes</focus><position force="yes"><x>0</x><y>0</y></position>
  </application></applications>
</openbox_config>"""


def eventually(look, wanted):
    """Calls `look` until it gives `wanted`, for what announces itself in no other way."""
    deadline = time.monotonic() + PATIENCE
    while (seen := look()) != wanted:
        if time.monotonic() > deadline:
            pytest.fail(f"{seen!r:.200} never became {wanted!r:.200}")
        time.sleep(0.01)


class CursorImage(ctypes.Structure):
    """The start of XFixesCursorImage."""

    _fields_ = (
        *((name, ctypes.c_short) for name in ("x", "y", "width", "height", "tip_x", "tip_y")),
        ("serial", ctypes.c_ulong),
        ("pixels", ctypes.POINTER(ctypes.c_ulong)),
    )


class XServer:
    def __init__(self, folder):
        require_tool("Xvfb", "xvfb")
        require_tool("xdotool")
        require_tool("openbox")
        self.processes = []
        # With no auto-repeat, what a held key types doesn't depend on the machine's speed.
        size = "{}x{}x24".format(*SCREEN)
        number = self._start(
            None, "Xvfb", "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-noreset", "-r"
        )
        self.name = f":{int(number)}"
        self.env = {
            "PATH": os.environ["PATH"],
            "DISPLAY": self.name,
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
        }
        (folder / "rc.xml").write_text(OPENBOX)
        assert self._start(self.env, "openbox", "--config-file", folder / "rc.xml", "--startup", "echo up")

    def _start(self, env, *command):
        """Returns the first line that it prints."""
        process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.processes.append(process)
        return process.stdout.readline()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self.processes:
            with self.processes.pop() as process:
                process.terminate()

    def unplug(self):
        """Ends the server under its clients."""
        self.processes[0].terminate()

    def do(self, words, *more):
        """Runs xdotool, and returns what it prints."""
        command = ["xdotool", *words.split(), *more]
        return subprocess.run(
            command, env=self.env, capture_output=True, text=True, timeout=PATIENCE
        ).stdout.strip()

    def tap(self, *controls):
        """Presses and at once releases each key (a name) or mouse button (a number).

        The server sees them 3 ms apart or more. SDL takes a shorter gap for auto-repeat, and clicks in one
        millisecond don't all get past the window manager.
        """
        taps = (
            f"key --delay 0 {c}" if isinstance(c, str) else f"mousedown {c} mouseup {c}" for c in controls
        )
        self.do("mousemove 9 9 " + " ".join(f"getmouselocation sleep 0.003 {tap}" for tap in taps))

    def focused(self, title):
        """Waits for the window to have the keyboard, and returns its id."""
        eventually(lambda: self.do("getwindowfocus getwindowname"), title)
        return self.do("getwindowfocus")

    def pointer_visible(self):
        """Whether the pointer's image has a pixel that shows."""
        xlib, fixes = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXfixes.so.3")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        fixes.XFixesGetCursorImage.restype = ctypes.POINTER(CursorImage)
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.name.encode()))
        found = fixes.XFixesGetCursorImage(display)
        image = found.contents
        visible = any(pixel >> 24 for pixel in image.pixels[: image.width * image.height])
        xlib.XFree(found)
        xlib.XCloseDisplay(display)
        return visible

    def grab(self, size):
        """The screen's top left."""
        return ImageGrab.grab((0, 0, *size), xdisplay=self.name).convert("RGB")

    def pixel(self, x, y):
        return self.grab((x + 1, y + 1)).getpixel((x, y))

"""Firefox and WebKit, as Debian builds them. Playwright drives only its own patched builds."""

import json
import os
import signal
from base64 import b64decode
from contextlib import suppress
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command

from tests.servers import Process, eventually, program

EVALUATE = """const [argument, done] = arguments;
Promise.resolve().then(() => (%s)(argument)).then(
    (value) => done({ value }),
    (error) => done({ error: String(error) }),
);"""

SHOWN = """(selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.getClientRects().length)"""


class Browser(Process):
    """One window. A subclass connects its `session`, and sends what the two name differently."""

    def __init__(self, **variables):
        super().__init__()
        home = {"HOME": str(self.folder), "TMPDIR": str(self.folder), "PATH": os.environ["PATH"]}
        self.options = {"env": home | variables, "start_new_session": True}

    def stop(self):
        """With the processes that it started, such as the one for each page."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGTERM)
        super().stop()

    def evaluate(self, function, argument=None):
        """Calls a JavaScript function in the page, and awaits its answer."""
        answer = self.run_script(EVALUATE % function, argument)
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def shown(self, selector):
        """The text of each element that matches and is displayed."""
        return self.evaluate(f"(s) => ({SHOWN})(s).map((each) => each.innerText.trim())", selector)

    def wait_for(self, selector, text=""):
        eventually(lambda: any(text in each for each in self.shown(selector)), seconds=40)

    def click(self, selector, text=""):
        """Clicks the first match that is displayed and has this text."""
        self.wait_for(selector, text)
        find = f"""const found = ({SHOWN})(arguments[0]);
            return found.find((each) => each.innerText.includes(arguments[1]));"""
        self.find(find, selector, text).click()

    def stroke(self, *points):
        """Presses at the first point, moves through the others and lets go."""
        first, *rest = (
            {"type": "pointerMove", "x": round(point["x"]), "y": round(point["y"]), "duration": 0}
            for point in points
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        pointer = {"type": "pointer", "id": "hand", "parameters": {"pointerType": self.pointer}}
        self.perform([pointer | {"actions": [first, down, *rest, up]}])

    def resize(self, width, height):
        self.session.set_window_rect(width=width, height=height)

    def reload(self):
        self.session.refresh()

    def forget_visitor(self):
        self.session.delete_all_cookies()
        self.evaluate("() => localStorage.clear()")

    def save_screenshot(self, file):
        Path(file).write_bytes(b64decode(self.screenshot()))


class Firefox(Browser):
    pointer = "touch"
    # Marionette turns off updates by itself. Without DNS, nothing that is missed reaches a host.
    PREFERENCES = {
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "datareporting.policy.dataSubmissionEnabled": False,
        "datareporting.healthreport.uploadEnabled": False,
        "datareporting.usage.uploadEnabled": False,
        "app.normandy.enabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
    }

    def __init__(self):
        super().__init__(MOZ_REMOTE_SETTINGS_DEVTOOLS="1")  # Or it ignores the last preference.

    def command(self):
        preferences = self.PREFERENCES | {"marionette.port": self.port}
        (self.folder / "user.js").write_text(
            "".join(f'user_pref("{name}", {json.dumps(to)});\n' for name, to in preferences.items())
        )
        options = ["--headless", "--marionette", "--no-remote", "--profile", self.folder]
        return [program("firefox-esr"), *options]

    def start(self):
        super().start()
        self.session = Marionette("127.0.0.1", self.port)
        self.session.start_session()

    def stop(self):
        if session := getattr(self, "session", None):
            session.delete_session()
        super().stop()

    def goto(self, url):
        self.session.navigate(url)

    def run_script(self, script, *arguments):
        return self.session.execute_async_script(script, arguments, sandbox=None)

    def find(self, script, *arguments):
        return self.session.execute_script(script, arguments, sandbox=None)

    def perform(self, actions):
        self.session.actions.perform(actions)

    def screenshot(self):
        return self.session.screenshot(full=False)


class WebKit(Browser):
    pointer = "mouse"  # Its driver for GTK has no touch.

    def __init__(self):
        super().__init__(WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1")

    def command(self):
        screen = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
        return [*screen, program("WebKitWebDriver"), "--host=127.0.0.1", f"--port={self.port}"]

    def start(self):
        super().start()
        options = WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
        options.add_argument("--automation")
        url = f"http://127.0.0.1:{self.port}"
        direct = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=120)
        self.session = Remote(url, options=options, client_config=direct)

    def goto(self, url):
        self.session.get(url)

    def run_script(self, script, *arguments):
        return self.session.execute_async_script(script, *arguments)

    def find(self, script, *arguments):
        return self.session.execute_script(script, *arguments)

    def perform(self, actions):
        self.session.execute(Command.W3C_ACTIONS, {"actions": actions})

    def screenshot(self):
        return self.session.get_screenshot_as_base64()

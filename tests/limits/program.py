"""Runs the program under caps, and reports what it took."""

import contextlib
import dataclasses
import http.client
import http.server
import os
import pathlib
import re
import resource
import subprocess
import tempfile
import threading

PROGRAM = os.environ.get("TERNION_PROGRAM", "build/ternion")
THOROUGH = "TERNION_TEST_ALL" in os.environ
MIB = 1 << 20
PROLOGUE = "PREFIX : <http://e/> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>\n"

# A sanitizer's shadow memory and checks would count as the program's.
SANITIZED = subprocess.call(["grep", "-qE", "__(a|t)san_init", PROGRAM]) == 0

_scratch = tempfile.TemporaryDirectory(prefix="ternion-limits-")
FOLDER = pathlib.Path(_scratch.name)


@dataclasses.dataclass
class Outcome:
    status: int
    output: pathlib.Path
    error: str
    peak: int  # Resident bytes.
    seconds: float  # Of the processor, so that other work on the machine does not count.

    @property
    def text(self):
        return self.output.read_text()


def write(name, pieces):
    with open(FOLDER / name, "w") as file:
        file.writelines([pieces] if isinstance(pieces, str) else pieces)
    return FOLDER / name


def run(*arguments, seconds=60, file_bytes=resource.RLIM_INFINITY):
    """Its output lasts until the next run. The kernel ends it after `seconds` of work."""
    cap = seconds * (20 if SANITIZED else 1)

    def set_caps():
        resource.setrlimit(resource.RLIMIT_CPU, (cap, cap))
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))

    with open(FOLDER / "output", "wb") as output:
        command = [PROGRAM, *map(str, arguments)]
        with subprocess.Popen(
            command, stdout=output, stderr=subprocess.PIPE, preexec_fn=set_caps
        ) as process:
            error = process.stderr.read().decode(errors="replace")
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
    seconds = usage.ru_utime + usage.ru_stime
    return Outcome(process.returncode, FOLDER / "output", error, usage.ru_maxrss << 10, seconds)


def request(command, store, text, *options, **caps):
    """`command` is query or update."""
    file = write("request", [PROLOGUE, text])
    return run(command, "--db", store, "-f", file, *options, **caps)


def store_of(name, statements):
    outcome = run("load", "--db", FOLDER / name, write(name + ".ttl", statements))
    assert outcome.status == 0, outcome.error
    return FOLDER / name


@contextlib.contextmanager
def answering(body, media_type):
    """Gives the URL of an endpoint on loopback that answers one request."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            head = f"HTTP/1.0 200 OK\r\nContent-Type: {media_type}\r\n\r\n"
            with contextlib.suppress(ConnectionError):
                self.wfile.write((head + body).encode())

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"


class Server(contextlib.AbstractContextManager):
    def __init__(self, *arguments):
        command = [PROGRAM, "serve", "--port", "0", *map(str, arguments)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        addresses = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in self.process.stdout)
        self.port = int(next(filter(None, addresses))[1])

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def send(self, body, kind="application/sparql-query", path="/sparql", **headers):
        """A connection whose answer is yet to be read."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        with contextlib.suppress(ConnectionError):  # It may refuse before the body's end.
            connection.request("POST", path, body, {"Content-Type": kind, **headers})
        return connection

    def ask(self, *arguments, **options):
        with contextlib.closing(self.send(*arguments, **options)) as connection:
            response = connection.getresponse()
            return response.status, response.read()

    @property
    def peak(self):
        status = pathlib.Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) << 10

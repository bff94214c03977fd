"""Boards for scripts/board to talk to: a real sshd and a real adbd on loopback, and a mock of
a phone with Android 5, whose adbd is too old to be had."""

import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from conftest import Runner

HERE = Path(__file__).resolve().parent
SCRIPT = HERE.parent / "board"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Board(Runner):
    """Is called like a runner, with the board's program as the first argument."""

    def __init__(self, top):
        super().__init__(SCRIPT, top / "host's work" / "here")
        self.root = top / "board"
        self.root.mkdir()
        self.folder.mkdir(parents=True)
        self.settings = {}

    def environment(self, **changes):
        inherited = super().environment().items()
        kept = {name: value for name, value in inherited if not name.startswith("CLVET_BOARD")}
        return kept | {name: str(value) for name, value in (self.settings | changes).items()}

    def processes(self):
        """Those that work in the mirror of the host's folder."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                folder = (entry / "cwd").readlink()
                if folder.is_relative_to(self.root) and folder != self.root:
                    found.append(int(entry.name))
        return found

    def cut_power(self):
        """All stop before any ends, so none sees another do so."""
        processes = self.processes()
        for ending in (signal.SIGSTOP, signal.SIGKILL):
            for process in processes:
                with suppress(ProcessLookupError):
                    os.kill(process, ending)

    def close(self):
        self.cut_power()


class SshBoard(Board):
    def __init__(self, top):
        super().__init__(top)
        key = top / "key"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.configuration = top / "sshd_config"
        self.configuration.write_text(f"""
            ListenAddress 127.0.0.1:{self.port}
            HostKey {key}
            AuthorizedKeysFile {key}.pub
            AuthenticationMethods publickey
            KexAlgorithms curve25519-sha256
            StrictModes no
            PidFile none
            PermitUserRC no
            SetEnv HOME={self.root}
            ForceCommand cd && exec sh -c "$SSH_ORIGINAL_COMMAND"
        """)
        known = top / "known_hosts"
        known.write_text(f"[127.0.0.1]:{self.port} {key.with_suffix('.pub').read_text()}")
        options = ["-F", "none", "-i", str(key), "-oBatchMode=yes", f"-oUserKnownHostsFile={known}"]
        self.settings = {
            "CLVET_BOARD": f"ssh:{getpass.getuser()}@127.0.0.1:{self.port}",
            "CLVET_BOARD_SSH": shlex.join(["ssh", *options]),
        }
        self.connect()

    def connect(self):
        command = ["/usr/sbin/sshd", "-D", "-e", "-f", self.configuration]
        self.server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        greeting = self.server.stderr.readline()
        assert "Server listening" in greeting, greeting

    def disconnect(self, for_good=True):
        """Ends the server's processes for each connection, and with `for_good` the server."""
        sessions = children_of(self.server.pid)
        if for_good:
            self.server.kill()
            self.server.wait()
        for session in sessions:
            with suppress(OSError):
                sessions += [child for child in children_of(session) if is_sshd(child)]
                os.kill(session, signal.SIGKILL)

    def close(self):
        if self.server.poll() is None:
            self.disconnect()
        super().close()


def children_of(process):
    listed = subprocess.run(["pgrep", "-P", str(process)], capture_output=True, check=False)
    return [int(word) for word in listed.stdout.split()]


def is_sshd(process):
    return Path(f"/proc/{process}/comm").read_text().startswith("sshd")


ADB = HERE.parents[1] / "build-sysroot" / "adb" / "usr"

# adbd asks for no key, and listens on every address. A network namespace does not hold
# the socket of a virtual machine to its host.
NO_VSOCK = """
#include <errno.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
int socket(int family, int type, int protocol)
{
    if (family != AF_VSOCK)
        return syscall(SYS_socket, family, type, protocol);
    errno = EAFNOSUPPORT;
    return -1;
}
"""


class AdbBoard(Board):
    """adbd and adb's server share a network of their own, which has only a loopback. Clients reach
    the server through a socket in the test's folder."""

    ADDRESS = "127.0.0.1:5555"

    def __init__(self, top):
        super().__init__(top)
        (libraries,) = ADB.glob("lib/*-linux-gnu*")
        self.settings = {
            "CLVET_BOARD": f"adb:{self.ADDRESS}",
            "CLVET_BOARD_FOLDER": self.root / "clvet",
            "PATH": f"{ADB}/lib/android-sdk/platform-tools:{os.environ['PATH']}",
            "LD_LIBRARY_PATH": f"{libraries}:{libraries}/android",
            "HOME": top,
            "ADB_SERVER_SOCKET": f"localfilesystem:{top}/adb",
        } | dict.fromkeys(["ADB_USB", "ADB_EMU", "ADB_MDNS"], 0)
        compiler = ["cc", "-x", "c", "-", "-shared", "-fPIC", "-o", top / "no_vsock.so"]
        subprocess.run(compiler, input=NO_VSOCK, text=True, check=True)
        both = 'ip link set lo up && { LD_PRELOAD="$0" adbd & exec adb server nodaemon; }'
        self.servers = subprocess.Popen(
            ["unshare", "--map-root-user", "--net", "sh", "-c", both, top / "no_vsock.so"],
            cwd=self.root,
            env=self.environment(ADBD_PORT=self.ADDRESS.partition(":")[2]),
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            wait_until(lambda: self.servers.poll() is not None or (top / "adb").exists())
            assert self.servers.poll() is None, "a network namespace cannot be made"
            self.connect()
            on_failure.pop_all()

    def adb(self, *arguments):
        command = ["adb", *arguments, self.ADDRESS]
        return subprocess.run(
            command, env=self.environment(), capture_output=True, text=True
        ).stdout

    def connect(self):
        wait_until(lambda: "connected to" in self.adb("connect"))

    def disconnect(self, for_good=True):
        self.adb("disconnect")
        if not for_good:
            self.connect()

    def close(self):
        with suppress(ProcessLookupError):
            os.killpg(self.servers.pid, signal.SIGKILL)
        self.servers.wait()
        super().close()


class Phone(Board):
    def __init__(self, top):
        super().__init__(top)
        tools = self.root / "system" / "bin"
        tools.mkdir(parents=True)
        for name in ["cat", "chmod", "dd", "ln", "mkdir", "mv", "rm", "sleep"]:
            (tools / name).symlink_to(shutil.which(name))
        (tools / "sh").symlink_to(shutil.which("mksh"))
        path = f"{HERE}:{os.environ['PATH']}"
        self.settings = {"CLVET_BOARD": "adb:mock", "PHONE": self.root, "PATH": path}

    def connect(self):
        (self.root / "unplugged").unlink()

    def disconnect(self, for_good=True):
        """adbd hangs up on the shell."""
        if for_good:
            (self.root / "unplugged").touch()
        for process in self.processes():
            if Path(f"/proc/{process}/comm").read_text() == "sh\n":
                os.kill(process, signal.SIGHUP)

"""A Debian machine under qemu, with no network: a root shell, a UART, two USB serial adapters and a spare disk."""

import shlex
import socket
import subprocess
from contextlib import ExitStack, contextmanager

from tests.system.debian_image import run
from tests.system.terminal import PATIENCE_SECONDS, Terminal

UART = "/dev/ttyS2"
ADAPTER = "/dev/serial/by-id/usb-QEMU_QEMU_USB_SERIAL_shoe-if00-port0"
SPARE_ADAPTER = ADAPTER.replace("shoe", "spare")
SECOND_DISK = "/dev/vdc"
BOOT_SECONDS = 600
# Self-tests and hardening that the tests do not need, and that are slow under emulation.
SHORTCUTS = "mitigations=off init_on_alloc=0 norandmaps audit=0 apparmor=0 cryptomgr.notests"


class Machine:
    def __init__(self, folder, shell, uart):
        self._folder = folder
        self._shell = shell
        self.uart = uart  # the pty at our end of UART

    def attempt(self, command, seconds=PATIENCE_SECONDS + 20):
        """Returns the exit status, and both outputs together."""
        self._shell.send(f'bash -c {shlex.quote(command)} </dev/null; echo "<status $?>"\n')
        done = self._shell.expect(r"\A(.*?)<status (\d+)>\n", seconds)
        return int(done[2]), done[1].strip()

    def run(self, command, seconds=PATIENCE_SECONDS + 20):
        status, output = self.attempt(command, seconds)
        assert status == 0, f"{command} ended with {status}:\n{output}"
        return output

    def write(self, path, text):
        self.run(f"mkdir -p $(dirname {path}) && printf %s {shlex.quote(text)} > {path}")

    def reboot(self):
        self._shell.send("systemctl reboot\n")
        self._shell.expect("shell is up\n", BOOT_SECONDS)

    def until(self, condition):
        self.run(f"timeout {PATIENCE_SECONDS} bash -c {shlex.quote(f'until {condition}; do sleep 0.2; done')}")

    @contextmanager
    def adapter(self, path=ADAPTER):
        """qemu keeps the adapter plugged in for as long as its far end is connected."""
        with socket.socket(socket.AF_UNIX) as cable:
            cable.connect(str(self._folder / ("adapter" if path == ADAPTER else "spare")))
            self.until(f"[ -e {path} ]")
            yield Terminal(cable.fileno())
        self.until(f"[ ! -e {path} ]")


@contextmanager
def booted(debian, supplies, folder):
    """The kernel's messages go to `boot.log` in the folder. The Debian disk is left unchanged."""
    run("mke2fs", "-q", "-t", "ext4", folder / "second.disk", "64M")
    with ExitStack() as held:
        ours, theirs = map(held.enter_context, socket.socketpair())
        command = f"""qemu-system-x86_64 -accel tcg -smp 1 -m 1024 -nodefaults -display none -nic none
            -kernel vmlinuz -initrd initrd.img -append 'root=/dev/vda rw console=ttyS0 quiet {SHORTCUTS}'
            -drive file=disk,format=raw,if=virtio,snapshot=on
            -drive file={supplies},format=raw,if=virtio,cache=unsafe
            -drive file={folder}/second.disk,format=raw,if=virtio,cache=unsafe
            -device virtio-rng-pci -serial file:{folder}/boot.log
            -chardev socket,id=shell,fd={theirs.fileno()} -serial chardev:shell -serial pty
            -chardev socket,id=adapter,path={folder}/adapter,server=on,wait=off
            -chardev socket,id=spare,path={folder}/spare,server=on,wait=off
            -device qemu-xhci -device usb-serial,chardev=adapter,serial=shoe
            -device usb-serial,chardev=spare,serial=spare"""
        qemu = subprocess.Popen(
            shlex.split(command),
            cwd=debian,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=[theirs.fileno()],
        )
        held.enter_context(qemu)
        held.callback(qemu.kill)
        theirs.close()
        uart = Terminal(qemu.stdout.fileno()).expect(r"redirected to (/dev/pts/\d+) ")[1]
        shell = Terminal(ours.fileno())
        shell.expect("shell is up\n", BOOT_SECONDS)
        yield Machine(folder, shell, uart)

"""Cutting the power under a table: it plays in a child process on an ext4 image, and only the image is kept."""

import _sqlite3
import ctypes
import os
import signal
import subprocess
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from firmware_app.cabinet.view import CabinetView
from firmware_app.journal import store
from hal_sim.script import player
from hal_sim.script.simulation import Simulation

IMAGE_BYTES = 12 << 20


class Cut(NamedTuple):
    """The table dies at the `count`th moment of one kind."""

    kind: str  # a write in a "creation", "commit" or "checkpoint", or a "view" that has just been shown
    count: int
    written_back: tuple[str, ...] = ()  # the files whose unsynced writes the kernel happened to have stored
    pragmas: tuple[str, ...] = ()


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 0, f"{command[0]} failed. Power cuts need root and loop devices.\n{done.stderr}"


def blank_image(path):
    with path.open("wb") as file:
        file.truncate(IMAGE_BYTES)
    run("mkfs.ext4", "-q", "-b", "4096", "-O", "has_journal", "-E", "lazy_itable_init=0", path)
    return path


def copy_image(image, copy):
    copy.unlink(missing_ok=True)  # `mount` would reuse a loop device that still has the old file, and its cache
    run("cp", "--sparse=always", image, copy)


@contextmanager
def mounted(image):
    """The loop device frees itself at the unmount. The long interval keeps ext4 from syncing unasked."""
    folder = image.with_suffix(".mounted")
    folder.mkdir(exist_ok=True)
    run("mount", "-o", "loop,commit=600", image, folder)
    try:
        yield folder / "state"
    finally:
        run("umount", folder)
        folder.rmdir()  # a mount namespace made meanwhile, such as debootstrap's, holds the mount until this


def on_show(view):
    if isinstance(view, CabinetView):
        play = view.credit, view.money_meters, view.hand_pays
    else:
        play = view.hands, view.dice, view.settlement
    return repr((view.round, view.spots, view.meters, view.alarm_count, play))


def cut_power(script, cut, blank, survivor):
    """Leaves in `survivor` what the disk held. Returns the lines that the table reported, and the last is the cut."""
    disk = survivor.with_name("disk.img")
    copy_image(blank, disk)
    with mounted(disk) as state:
        reported = _play_in_child(script, state, cut)
        for path in (state / name for name in cut.written_back):
            if path.exists():
                run("sync", path)
        for _ in range(10):
            changed_at = disk.stat().st_mtime_ns
            copy_image(disk, survivor)
            if disk.stat().st_mtime_ns == changed_at:  # or somebody's `sync` has torn the copy
                return reported
        raise AssertionError("the image does not stop changing")


def _play_in_child(script, state, cut):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            _SimulationToCut(script.table_file, state, cut, writing).play(script)
        except BaseException:  # noqa: BLE001 (the child must not return into pytest)
            os.write(writing, traceback.format_exc().encode())
        finally:
            os._exit(1)
    os.close(writing)
    try:
        with os.fdopen(reading) as pipe:
            return pipe.read().splitlines()
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


class _SimulationToCut(Simulation):
    def __init__(self, table_file, state, cut, pipe):
        super().__init__(table_file, state, lambda report: None)
        self._cut, self._pipe, self._left = cut, pipe, cut.count
        self._created = False

    def play(self, script):
        prepare = store._prepare

        def prepare_and_adjust(database, kind):
            prepare(database, kind)
            self._created = True
            for pragma in self._cut.pragmas:
                database.execute(f"PRAGMA {pragma}")

        with _before_each_write(self._writing), patch.object(store, "_prepare", prepare_and_adjust):
            player.play(script, self)

    def switch_off(self):
        """Closing the journal would sync it, so a script that ends before its cut dies here."""
        self._die("end")

    def power_cut(self):
        yield 0

    def watch(self, view, outcomes):
        super().watch(view, outcomes)
        self._report(f"view {on_show(view)}", *(f"outcome {outcome!r}" for outcome in outcomes))
        self._reach("view")

    def _writing(self, name):
        """Once the journal is made, only a checkpoint writes to its main file."""
        self._reach("creation" if not self._created else "checkpoint" if name == store.FILE_NAME else "commit")

    def _reach(self, kind):
        self._report(f"moment {kind}")
        self._left -= kind == self._cut.kind
        if not self._left:
            self._die(kind)

    def _die(self, kind):
        self._report(traceback.format_exc() if sys.exc_info()[0] else f"cut {kind}")
        os.kill(os.getpid(), signal.SIGKILL)

    def _report(self, *lines):
        os.write(self._pipe, "".join(f"{line}\n" for line in lines).encode())


_Write = ctypes.CFUNCTYPE(ctypes.c_ssize_t, ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int64)


class _Vfs(ctypes.Structure):
    """`sqlite3_vfs`, as far as the hooks that SQLite offers for injecting faults."""

    _fields_ = (
        ("sizes", ctypes.c_int * 3),
        ("pointers", ctypes.c_void_p * 16),
        ("set_system_call", ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, _Write)),
        ("get_system_call", ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)),
    )


@contextmanager
def _before_each_write(call):
    """Counting SQLite's writes lets a seed name a moment inside a commit, which no timer could hit twice."""
    find = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
    find.restype = ctypes.POINTER(_Vfs)
    vfs = find(None)
    name = next(name for name in (b"pwrite64", b"pwrite") if vfs.contents.get_system_call(vfs, name))
    real_write = _Write(vfs.contents.get_system_call(vfs, name))

    @_Write
    def write(descriptor, *rest):
        call(Path(f"/proc/self/fd/{descriptor}").readlink().name)
        return real_write(descriptor, *rest)

    assert vfs.contents.set_system_call(vfs, name, write) == 0
    try:
        yield
    finally:
        vfs.contents.set_system_call(vfs, name, real_write)

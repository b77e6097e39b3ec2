"""The disks of the test machine: a plain Debian, and what its installer would otherwise download."""

import hashlib
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parents[2]
# rich is here only to save time: pip would compile it under emulation.
PACKAGES = "systemd-sysv,udev,dbus,kmod,linux-image-amd64,python3,python3-pip,python3-rich"

# The tests' way in: a root shell with no prompt and no echo, on the second serial port.
SHELL_UNIT = """\
[Unit]
After=multi-user.target
[Service]
ExecStart=/bin/sh -c 'stty raw -echo; echo shell is up; cat | sh 2>&1 | cat'
StandardInput=tty
StandardOutput=tty
TTYPath=/dev/ttyS1
"""


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def debian():
    """A folder with `disk`, `vmlinuz`, `initrd.img` and `python`. It is kept until `make clean`."""
    suite = platform.freedesktop_os_release()["VERSION_CODENAME"]
    recipe = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]
    folder = PROJECT / "build/debian" / f"{suite}-{recipe}"
    if (folder / "python").exists():  # written last
        return folder
    shutil.rmtree(folder.parent, ignore_errors=True)
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        # In a mount namespace, so that a run that is cut short leaves nothing mounted.
        options = ["--variant=minbase", f"--include={PACKAGES}"]
        run("unshare", "--mount", "debootstrap", *options, suite, root, _mirror(suite))
        _adapt(root)
        run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk", "2G")
        for name in ("vmlinuz", "initrd.img"):
            shutil.copy(next(root.glob(f"boot/{name}-*")), folder / name)
        (folder / "python").write_text((root / "usr/bin/python3").readlink().name.removeprefix("python"))
    return folder


def _mirror(suite):
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", f"Codename: {suite}").split()
    assert mirrors, f"apt knows no Debian mirror for {suite}: run apt-get update"
    return mirrors[0]


def _adapt(root):
    for fetched in [*root.glob("var/cache/apt/archives/*.deb"), *root.glob("var/lib/apt/lists/*_*")]:
        fetched.unlink()
    (root / "etc/fstab").write_text("/dev/vdb /mnt ext4 defaults\n")
    (root / "etc/apt/sources.list").write_text("deb [trusted=yes] file:/mnt/debs ./\n")
    (root / "etc/pip.conf").write_text("[global]\nno-index = true\nfind-links = /mnt/wheels\n")
    units = root / "etc/systemd/system"
    (units / "test-shell.service").write_text(SHELL_UNIT)
    (units / "graphical.target.wants").mkdir(exist_ok=True)
    (units / "graphical.target.wants/test-shell.service").symlink_to("../test-shell.service")


def supplies(folder, python):
    """A disk with the working tree, its wheels, and an apt archive that has spidev and lacks lgpio."""
    content = folder / "supplies"
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=PROJECT).split("\0"):
        if (PROJECT / name).is_file():
            (content / "croupier" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, content / "croupier" / name)
    _wheels(content / "wheels", python)
    _archive(content / "debs", "python3-spidev")
    run("mke2fs", "-q", "-t", "ext4", "-d", content, folder / "supplies.disk", "200M")
    return folder / "supplies.disk"


def _wheels(folder, python):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"], "wheel"]
    wanted += project["project"]["optional-dependencies"]["floor"]
    options = ["--only-binary=:all:", f"--python-version={python}", f"--dest={folder}"]
    run(sys.executable, "-m", "pip", "download", *options, *wanted)


def _archive(folder, package):
    folder.mkdir()
    run("apt-get", "download", package, cwd=folder)
    (deb,) = folder.iterdir()
    digest = hashlib.sha256(deb.read_bytes()).hexdigest()
    where = f"Filename: ./{deb.name}\nSize: {deb.stat().st_size}\nSHA256: {digest}\n"
    (folder / "Packages").write_text(run("dpkg-deb", "--field", deb) + where)

"""The test machine's own disk: a plain Debian."""

import hashlib
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parents[2]
PACKAGES = "systemd-sysv,udev,dbus,kmod,linux-image-amd64,python3,python3-pip"
# Emulation is about twenty times slower, so the largest libraries are installed and compiled outside it.
# The installer still has to fetch the other dependencies.
LARGE_LIBRARIES = ("aiohttp", "babel", "beautifulsoup4", "ftfy", "gpiozero", "prometheus-client", "rich", "tzdata")
UNUSED_MODULES = ("drivers/gpu", "drivers/infiniband", "drivers/media", "drivers/net", "drivers/scsi", "net", "sound")

# Written before debootstrap runs, to shorten the build and the boot.
EARLY_SETTINGS = {
    "etc/dpkg/dpkg.cfg.d/test-machine": "force-unsafe-io\n"
    + "".join(f"path-exclude=/lib/modules/*-amd64/kernel/{name}/*\n" for name in UNUSED_MODULES),
    "etc/initramfs-tools/conf.d/test-machine": "MODULES=list\n",
    "usr/share/initramfs-tools/modules.d/test-machine": "virtio_pci\nvirtio_blk\ncrc32c_generic\next4\n",
}

# pip reads its last setting backwards: "false" makes it build with the setuptools that is installed.
PIP_SETTINGS = """\
[global]
no-index = true
find-links = /mnt/wheels
no-build-isolation = false
"""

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
    libraries = _libraries_to_preinstall()
    recipe = hashlib.sha256(Path(__file__).read_bytes() + " ".join(libraries).encode()).hexdigest()[:8]
    folder = PROJECT / "build/debian" / f"{suite}-{recipe}"
    if (folder / "python").exists():  # written last
        return folder
    shutil.rmtree(folder.parent, ignore_errors=True)
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        for name, text in EARLY_SETTINGS.items():
            (root / name).parent.mkdir(parents=True)
            (root / name).write_text(text)
        # In a mount namespace, so that a run that is cut short leaves nothing mounted.
        options = ["--variant=minbase", f"--include={PACKAGES}"]
        run("unshare", "--mount", "debootstrap", *options, suite, root, _mirror(suite))
        _adapt(root)
        python = (root / "usr/bin/python3").readlink().name.removeprefix("python")
        _preinstall(root, python, libraries)
        run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk", "2G")
        for name in ("vmlinuz", "initrd.img"):
            shutil.copy(next(root.glob(f"boot/{name}-*")), folder / name)
        (folder / "python").write_text(python)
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
    (root / "etc/pip.conf").write_text(PIP_SETTINGS)
    units = root / "etc/systemd/system"
    (units / "test-shell.service").write_text(SHELL_UNIT)
    (units / "graphical.target.wants").mkdir(exist_ok=True)
    (units / "graphical.target.wants/test-shell.service").symlink_to("../test-shell.service")


def read_pyproject():
    return tomllib.loads((PROJECT / "pyproject.toml").read_text())


def _libraries_to_preinstall():
    pyproject = read_pyproject()
    large = [wanted for wanted in pyproject["project"]["dependencies"] if wanted.startswith(LARGE_LIBRARIES)]
    return [*large, *pyproject["build-system"]["requires"], "wheel"]


def _preinstall(root, python, libraries):
    download_wheels(root / "mnt/wheels", python, libraries)
    # With an empty environment, so that none of this machine's own settings for pip apply.
    pip = ["/usr/bin/env", "--ignore-environment", "/usr/bin/python3", "-m", "pip"]
    run("chroot", root, *pip, "install", "--break-system-packages", "--ignore-installed", *libraries)
    shutil.rmtree(root / "mnt/wheels")


def download_wheels(folder, python, wanted):
    options = ["--only-binary=:all:", f"--python-version={python}", f"--dest={folder}"]
    run(sys.executable, "-m", "pip", "download", *options, *wanted)

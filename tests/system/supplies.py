"""The disk that the test machine mounts at /mnt: the source, and what the installer would otherwise download."""

import hashlib
import shutil
import subprocess

from tests.system.debian_image import PROJECT, download_wheels, read_pyproject, run

FIRST_RELEASE = "428e24f04a188bf8a6e48dba6d3e0ca172f06ffd"  # the commit of 0.1.0


def has_first_release():
    """A shallow clone lacks it."""
    asked = subprocess.run(["git", "cat-file", "-e", FIRST_RELEASE], cwd=PROJECT, capture_output=True, check=False)
    return asked.returncode == 0


def supplies_disk(folder, python):
    """A disk with both sources, their wheels, and an apt archive that has spidev and lacks lgpio."""
    content = folder / "supplies"
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=PROJECT).split("\0"):
        if (PROJECT / name).is_file():
            (content / "croupier" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, content / "croupier" / name)
    if has_first_release():
        run("git", "archive", "--prefix=first-release/", f"--output={folder}/first.tar", FIRST_RELEASE, cwd=PROJECT)
        run("tar", "--extract", "--file", folder / "first.tar", cwd=content)
    project = read_pyproject()["project"]
    download_wheels(content / "wheels", python, project["dependencies"] + project["optional-dependencies"]["floor"])
    _archive(content / "debs", "python3-spidev")
    run("mke2fs", "-q", "-t", "ext4", "-d", content, folder / "supplies.disk", "200M")
    return folder / "supplies.disk"


def _archive(folder, package):
    folder.mkdir()
    run("apt-get", "download", package, cwd=folder)
    (deb,) = folder.iterdir()
    digest = hashlib.sha256(deb.read_bytes()).hexdigest()
    where = f"Filename: ./{deb.name}\nSize: {deb.stat().st_size}\nSHA256: {digest}\n"
    (folder / "Packages").write_text(run("dpkg-deb", "--field", deb) + where)

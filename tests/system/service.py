"""The installed service, as its administrator sees it."""

import itertools
import shlex

from tests.system.machine import ADAPTER, UART
from tests.system.terminal import PATIENCE_SECONDS

TABLE_FILE = "/etc/croupier/table.toml"
STATE = "/var/lib/croupier"
INSTALL = "/mnt/croupier/systemd/install.sh"
INSTALL_SECONDS = 1500
LOG = "journalctl --unit croupier --output cat --no-tail"
USER, PASSWORD = "pat", "a $ecret of 'ours'"

# Each install checks the table file, and the odds of insurance would be half of that work.
TABLE = f"""\
game = "baccarat"
table = {{ id = "pit-7", pay_interval = 1 }}
insurance = {{ offers = [] }}
shoe = {{ driver = "bee-tek", port = "{ADAPTER}", burn = "none" }}
console = {{ driver = "serial", port = "{UART}", baud = 115200 }}
"""


def install_for_the_first_time(machine, installer=INSTALL):
    """Returns what the installer printed. Only root can read the folder that it is run from."""
    machine.write("/root/ours.toml", TABLE)
    return machine.run(
        f"cd /root && umask 077 && echo {shlex.quote(PASSWORD)} | "
        f"{installer} --table ours.toml --user {USER} --password-stdin",
        INSTALL_SECONDS,
    )


class Service:
    _marks = itertools.count()

    def __init__(self, machine, unit="croupier"):
        self._machine = machine
        self._unit = unit
        self._log = LOG.replace("croupier", unit)

    def __getitem__(self, name):
        return self._machine.run(f"systemctl show {self._unit} --value --property {name}")

    def forget_log(self):
        # From a mark of our own: with --unit, systemd 252's --after-cursor skips a line too many.
        mark = f"mark-{next(self._marks)}"
        self._machine.run(f"journalctl --sync; logger --tag {mark} here")
        self._machine.until(f"journalctl --quiet --identifier {mark} | grep --quiet here")
        cursor = self._machine.run(f"journalctl --identifier {mark} --show-cursor").rpartition("cursor: ")[2]
        self._log = f"{LOG} --cursor '{cursor}'"

    def start_afresh(self, table=TABLE):
        self._machine.run(f"systemctl stop croupier && rm -f {STATE}/journal.* {STATE}/table.* {STATE}/backup.json")
        self._machine.write(TABLE_FILE, table)
        self.forget_log()
        self._machine.run("systemctl start croupier")

    def log(self):
        return self._machine.run(f"journalctl --sync; {self._log}")

    def logs(self, text):
        """Waits for the first line that holds the text, and returns it."""
        follow = f"exec 3< <(exec timeout {PATIENCE_SECONDS} {self._log} --follow)"
        status, line = self._machine.attempt(f"{follow}; grep -m 1 -F {shlex.quote(text)} <&3 && kill $!")
        assert status == 0, f"{text!r} is not in the log:\n{self.log()}"
        return line

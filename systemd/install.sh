#!/usr/bin/env bash
# Installs or upgrades croupier as a service, on Raspberry Pi OS or Debian. See docs/install.md.
set -Eeuo pipefail
umask 022
export PATH=$PATH:/usr/sbin:/sbin

HERE=$(dirname "$(readlink -f "$0")")
readonly HERE
readonly SOURCES=(pyproject.toml README.md drivers firmware_app hal_sim)
readonly PYTHON=/usr/bin/python3 # the one that sees apt's modules
readonly PREFIX=/opt/croupier TABLE_FILE=/etc/croupier/table.toml STATE=/var/lib/croupier BOOT=/boot/firmware
readonly LOG_SETTINGS=/etc/systemd/journald.conf.d/70-croupier.conf
readonly UNIT_FOLDER=/etc/systemd/system UNITS=(croupier{,-board,-link,-backup,-clock}.service croupier-{backup.timer,clock.path})
readonly TRIGGERS=(croupier-backup.timer croupier-clock.path)
readonly SETTLE_SECONDS=5 # a release must stay up for this long

table='' restore='' user='' role=supervisor password_stdin=''
release='' scratch='' linked='' failure=''

usage() {
    cat <<EOF
Usage: sudo $0 [--table TABLE] [--restore BACKUP] [--user NAME] [--role ROLE] [--password-stdin]

Installs or upgrades croupier, and restarts it. The table file, the users and the journal are kept.
A release that fails to start is rolled back, if the earlier one can still start.

  --table TABLE     A preset or a table file, used if $TABLE_FILE is missing (baccarat)
  --restore BACKUP  A backup's folder, whose table is put on this machine. There must be no journal here
  --user NAME       The console's first user, made if there is none (asked for)
  --role ROLE       That user's role: supervisor or technician (supervisor)
  --password-stdin  Read that user's password from standard input, and ask nothing
EOF
}

say() { echo "install.sh: $*"; }

die() {
    say "$*" >&2
    exit 1
}

misused() {
    say "$* See --help." >&2
    exit 2
}

read_options() {
    while (($#)); do
        case $1 in
        --table | --restore | --user | --role)
            [[ ${2:-} && $2 != -* ]] || misused "$1 needs a value."
            printf -v "${1#--}" %s "$2"
            shift
            ;;
        --password-stdin) password_stdin=yes ;;
        -h | --help) usage && exit ;;
        *) misused "$1 is not an option." ;;
        esac
        shift
    done
    [[ $role == supervisor || $role == technician ]] || misused "--role is supervisor or technician."
    [[ $user || ! $password_stdin ]] || misused "--password-stdin needs --user."
    if [[ -e $table ]]; then table=$(readlink -f "$table"); fi
    if [[ $restore ]]; then
        [[ -d $restore ]] || misused "--restore needs a backup's folder, and $restore is none."
        restore=$(readlink -f "$restore")
    fi
}

require_a_fit_machine() {
    ((EUID == 0)) || die "Run this as root, with sudo."
    [[ -d /run/systemd/system ]] || die "This machine is not running systemd."
    command -v apt-get >/dev/null || die "This needs Raspberry Pi OS or Debian: apt-get is missing."
    exec 9>/run/croupier-install.lock
    flock --nonblock 9 || die "Another install is running."
    # Now, and not after minutes of building.
    [[ -d $STATE || $restore ]] || require_a_way_to_ask
    [[ ! $restore ]] || require_a_restorable_backup
}

require_a_restorable_backup() {
    [[ ! -e $STATE/journal.db ]] ||
        die "$STATE has a journal, which a restore never overwrites. Leave --restore out, or stop the table and move that folder aside."
    [[ -f $restore/journal.db ]] || die "$restore is not a backup. Name a folder that holds journal.db."
    if [[ ! $table && -f $restore/table.last-good.toml ]]; then table=$restore/table.last-good.toml; fi
    [[ $table ]] || die "$restore holds no table file. Give one with --table."
}

require_a_way_to_ask() {
    [[ $password_stdin || -t 0 ]] ||
        die "The console needs a first user. Run this at a terminal, or give --user NAME --password-stdin."
}

on_a_pi() { [[ -f $BOOT/config.txt && -f $BOOT/cmdline.txt ]]; }

has_package() { [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

install_packages() {
    local package missing=() offered=()
    for package in python3-pip python3-spidev python3-lgpio; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get update -qq || say "warning: apt's lists could not be updated."
    for package in "${missing[@]}"; do
        if [[ $(LC_ALL=C apt-cache policy "$package") == *'Candidate: '[0-9]* ]]; then
            offered+=("$package")
        elif [[ $package == python3-pip ]]; then
            die "apt has no $package. Check the network and apt's sources."
        else
            say "warning: apt has no $package. Devices that need it will show as lost."
        fi
    done
    ((${#offered[@]})) || return 0
    say "Installing ${offered[*]}."
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${offered[@]}" ||
        die "apt could not install ${offered[*]}. Its message is above."
}

# Each release has its own environment, so the one that is running is untouched until the new one has passed.
build_release() {
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || die "This needs Python 3.11 or later."
    # From a copy, since pip would leave root's files in the checkout.
    mkdir "$scratch/source"
    tar -C "$HERE/.." --exclude __pycache__ -c "${SOURCES[@]}" | tar -C "$scratch/source" -x --no-same-owner
    local digest
    digest=$(
        cd "$scratch/source"
        { readlink -f "$PYTHON" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum; } | sha256sum
    )
    release=$PREFIX/releases/${digest:0:12}
    if [[ -e $release/complete ]]; then
        say "$release is already built."
        return
    fi
    say "Building $release."
    rm -rf "$release"
    "$PYTHON" -m venv --system-site-packages --without-pip "$release"
    "$release/bin/python" -m pip install --quiet --disable-pip-version-check "$scratch/source" ||
        die "pip could not build the release. Its message is above. The service was left as it was."
    sync --file-system "$release"
    touch "$release/complete"
}

make_account() {
    install -D -m 644 "$HERE/sysusers.conf" /etc/sysusers.d/croupier.conf
    systemd-sysusers croupier.conf
    install -d -o croupier -g croupier -m 700 "$STATE"
}

as_the_service() { runuser -u croupier -- "$release/bin/croupier" "$@"; }

# It is checked as the service's user, who must be able to read it.
settle_table_file() {
    if [[ -e $TABLE_FILE ]]; then
        say "Keeping $TABLE_FILE${table:+, so --table is not used}."
        as_the_service check "$TABLE_FILE" >/dev/null ||
            die "Mend $TABLE_FILE and run this again. The service was left as it was."
        return
    fi
    draft_table_file
    keep_the_draft
}

draft_table_file() {
    local draft=$scratch/table.toml
    if [[ -f $table ]]; then
        install -g croupier -m 640 "$table" "$draft"
    else
        as_the_service init "${table:-baccarat}" >"$draft" || die "--table $table is no file and no preset."
    fi
    as_the_service check "$draft" >/dev/null || die "Mend $table and run this again."
}

keep_the_draft() {
    install -D --backup=numbered -g croupier -m 640 "$scratch/table.toml" "$TABLE_FILE"
    say "Wrote $TABLE_FILE."
}

restore_the_table() {
    draft_table_file
    "$release/bin/croupier" restore "$restore" --state "$STATE" || die "$restore was not restored."
    keep_the_draft
}

prepare_the_link() {
    local ask='import sys; from firmware_app.config.load import load_table; print("yes" if load_table(sys.argv[1]).rules.linked else "")'
    linked=$("$release/bin/python" -c "$ask" "$TABLE_FILE")
    [[ $linked ]] || return 0
    chgrp croupier "$TABLE_FILE"
    chmod 640 "$TABLE_FILE" # floor.url may hold a password
    "$release/bin/python" -c 'import psycopg' 2>/dev/null && return
    say "Adding the floor's database driver."
    # croupier itself is already there, so pip fetches only the extra.
    "$release/bin/python" -m pip install --quiet --disable-pip-version-check 'croupier[floor]' ||
        die "pip could not install psycopg. Its message is above. The service was left as it was."
}

make_first_user() {
    local users
    users=$(as_the_service user list --state "$STATE")
    if [[ $users ]]; then
        say "Keeping the console's users${user:+, so --user is not used}."
        return
    fi
    require_a_way_to_ask
    while [[ ! $user ]]; do
        read -r -p "Name of the console's first $role: " user || die "No name was given."
    done
    as_the_service user add "$user" --role "$role" --state "$STATE" ${password_stdin:+--password-stdin} ||
        die "The first user was not made. Run this again."
}

open_up_devices() {
    install -D -m 644 "$HERE/udev.rules" /etc/udev/rules.d/70-croupier.rules
    install -D -m 644 "$HERE/modules-load.conf" /etc/modules-load.d/croupier.conf
    systemctl restart systemd-modules-load.service || say "warning: a kernel module could not be loaded."
    udevadm control --reload
    udevadm trigger --settle --subsystem-match={gpio,i2c-dev,spidev}
}

fit_the_pi() {
    local changed uart
    changed=$("$release/bin/python" "$HERE/pi_boot.py" "$TABLE_FILE" "$BOOT") ||
        die "The files in $BOOT could not be changed."
    if [[ ! -f $LOG_SETTINGS || $(<"$LOG_SETTINGS") != "$(<"$HERE/journald.conf")" ]]; then
        install -D -m 644 "$HERE/journald.conf" "$LOG_SETTINGS"
        changed+=${changed:+$'\n'}$LOG_SETTINGS
    fi
    # The flag lasts until the reboot, so that a second run still asks for one.
    if [[ $changed ]]; then
        say "Changed ${changed//$'\n'/ and }."
        touch /run/croupier-needs-reboot
    fi
    # A login may also have been enabled by name. It is not stopped, as this may be running in it.
    for uart in serial0 ttyAMA0 ttyS0; do
        systemctl mask --quiet --no-reload "serial-getty@$uart.service"
    done
}

of_the_service() { systemctl show croupier.service --value --property "$1"; }

# The unit says that it is ready even when only its console runs, so its status is read too.
starts() {
    local run status
    systemctl reset-failed croupier.service 2>/dev/null || true
    failure="The service did not start"
    systemctl restart croupier.service || return 1
    run=$(of_the_service InvocationID)
    sleep "$SETTLE_SECONDS"
    failure="The service stopped just after it started"
    [[ $(of_the_service ActiveState) == active && $(of_the_service InvocationID) == "$run" ]] || return 1
    status=$(of_the_service StatusText)
    failure="The table did not start, and only its console runs (${status%.})"
    [[ $status != rescue* ]]
}

restart_the_rest() {
    local unit
    for unit in croupier-{board,link}.service "${TRIGGERS[@]}"; do
        if systemctl is-enabled --quiet "$unit" 2>/dev/null; then
            systemctl restart "$unit"
        elif [[ -e $UNIT_FOLDER/$unit ]]; then
            systemctl stop "$unit"
        fi
    done
}

note_what_is_installed() {
    local path
    mkdir "$scratch/before"
    for path in "${UNITS[@]/#/$UNIT_FOLDER/}" "$PREFIX"/{current,previous}; do
        if [[ -e $path ]]; then cp -a "$path" "$scratch/before"; fi
    done
}

put_the_release_in_place() {
    install -D -m 644 -t "$UNIT_FOLDER" "${UNITS[@]/#/$HERE/}"
    if [[ -L $PREFIX/current && $(readlink "$PREFIX/current") != "$release" ]]; then
        ln -sfn "$(readlink "$PREFIX/current")" "$PREFIX/previous"
    fi
    ln -sfn "$release" "$PREFIX/current"
    ln -sfn "$PREFIX/current/bin/croupier" /usr/local/bin/croupier
    systemctl enable --quiet --no-reload croupier{,-board}.service "${TRIGGERS[@]}"
    if [[ $linked ]]; then
        systemctl enable --quiet --no-reload croupier-link.service
    else
        systemctl disable --quiet --no-reload croupier-link.service
    fi
    systemctl daemon-reload
    sync # a table is more often unplugged than shut down
}

roll_back() {
    local name
    for name in "${UNITS[@]}"; do
        if [[ -e $scratch/before/$name ]]; then
            cp -a "$scratch/before/$name" "$UNIT_FOLDER"
        else
            systemctl disable --quiet --no-reload --now "$name"
            rm "$UNIT_FOLDER/$name"
        fi
    done
    rm -f "$PREFIX/previous"
    for name in current previous; do
        if [[ -L $scratch/before/$name ]]; then ln -sfn "$(readlink "$scratch/before/$name")" "$PREFIX/$name"; fi
    done
    systemctl daemon-reload
    sync
}

switch_to_release() {
    local was why
    was=$(of_the_service StatusText)
    note_what_is_installed
    put_the_release_in_place
    if starts; then
        restart_the_rest
        return
    fi
    why=$failure
    journalctl --unit croupier.service --lines 20 --no-pager >&2
    # A table that needed rescue before is not this release's fault, and this release may be what mends it.
    if [[ ! -L $scratch/before/current || ($was == rescue* && $(of_the_service StatusText) == rescue*) ]]; then
        restart_the_rest
        die "$why. Its log is above."
    fi
    roll_back
    if starts; then
        restart_the_rest
        die "$why. Its log is above. Rolled back to $(readlink "$PREFIX/current"). The table is running on it."
    fi
    # The new release may have journaled rules or events that the earlier one cannot read.
    put_the_release_in_place
    systemctl restart croupier.service || true
    restart_the_rest
    die "$why. Its log is above. The earlier release did not start either, so the new one stays. See docs/install.md."
}

drop_old_releases() {
    local old
    for old in "$PREFIX"/releases/*; do
        [[ $old -ef $PREFIX/current || $old -ef $PREFIX/previous ]] || rm -rf "$old"
    done
}

read_options "$@"
require_a_fit_machine
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'say "Line $LINENO failed: $BASH_COMMAND. It is safe to run this again." >&2' ERR
chmod 755 "$scratch"
cd / # the service's user may be shut out of the folder that this was started in

# Standard input may hold the password, so these must not read it.
{
    install_packages
    build_release
    make_account
    if [[ $restore ]]; then restore_the_table; else settle_table_file; fi
    prepare_the_link
} </dev/null
make_first_user
open_up_devices
if on_a_pi; then fit_the_pi; fi
switch_to_release
drop_old_releases

say "croupier is running. Its log: journalctl -u croupier. Its console: sudo croupier console."
if [[ -e /run/croupier-needs-reboot ]]; then
    say "Reboot now: the pins, the serial console, the log and the memory limits need the new settings."
fi

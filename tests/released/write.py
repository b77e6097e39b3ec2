"""Writes this release's state folders, for every later release to open. Run it as a module, once for each version."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from firmware_app import VERSION
from firmware_app.config.chip_register import add_chips
from firmware_app.console import users
from firmware_app.journal.audit import verify
from tests.console.terminal import PASSWORD
from tests.support import bench, croupier, play

HERE = Path(__file__).parent
SCRIPTS = HERE.parent / "scripts"
FLOOR_STEPS = HERE.parents[1] / "firmware_app" / "floor" / "sql"
KEPT = {"journal.db", "journal.mark", "users.json", "chips.csv", "table.toml", "expected.json"}
PIN, CHIP = "4071", "E004010012345678"

# For each preset: an example script, the round that it is then left in, and the steps that finish that round.
STORIES = {
    "baccarat": ("power9", "bet 3 banker 100; cards QC 4S", "cards AC 4H"),
    "smart-baccarat": (
        "baccarat-books",
        "bet 1 banker 100; bet 2 player 50; close; cards QC 4S AC 4H; take 2 player",
        "pay 1 banker 95; next; bet 3 banker-seven 5; close; cards 9S 2D KH 3C; settle",
    ),
    "starter": ("starter", "bet 1 banker 100; cards QC 4S", "cards AC 4H"),
    "super6": ("super6", "bet 1 banker 100; bet 1 lucky6 10; cards 2C 3D 2H", "cards 3S KS"),
    "squeeze": ("squeeze-insurance", "bet 2 player 50; cards 9S 2D KH 3C; open player", "open banker"),
    "dragon-tiger": ("dragon-tiger", "bet 7 dragon 25; cards KH", "cards 2S"),
    "niu-niu": ("niu-niu", "bet 1 super 10; bet 1 jackpot 5; dice 4 4; cards KS 4H 6C 3D 5D", "cards 5H 6H 7H 8H 9H"),
    "blackjack": ("blackjack", "bet 1 main 10; cards 8S 6D 8C; split; cards TH", "stand; cards TC; stand; cards KS 9S"),
    "roulette": ("roulette", "bet 1 straight:17 1; bet 2 red 5; close", "ball 17"),
    "slot": (
        "slot",
        "cash-out; bill 10; button spin; door open",
        "stops 7 29 12 15 29; door shut; wait 5; ticket {ticket}; stops 0 1 0 0 0; handle",
    ),
}


def floor_steps():
    return {step.name: hashlib.sha256(step.read_bytes()).hexdigest() for step in sorted(FLOOR_STEPS.glob("*.sql"))}


def write(folder, preset):
    example, left_in, rest = STORIES[preset]
    folder.mkdir(parents=True)
    (folder / "table.toml").write_text(croupier("init", "--all", preset)[1])
    lines = [line.partition("#")[0].strip() for line in (SCRIPTS / f"{example}.play").read_text().splitlines()]
    steps = [line for line in lines if line and not line.startswith("table ")]
    with bench(state=folder, table=folder / "table.toml") as table:
        for step in [*steps, *["next"] * (preset != "slot" and steps[-1] not in ("next", "void")), *left_in.split(";")]:
            table.do(step.replace("ticket last", f"ticket {last_ticket(table)}"))
            table.perform(table.dealer.check_cards_if_asked())
        rest = rest.format(ticket=last_ticket(table))
    if table.rig.table_file.readers:
        (folder / "chips.csv").write_bytes(add_chips(folder / "chips.csv", [CHIP], "25", "green"))
    with users.editing_users(folder) as known:
        known["pit"] = users.new_user("supervisor", PASSWORD)
        users.set_pin("pit", PIN, known)
    with tempfile.TemporaryDirectory() as scratch:
        state = shutil.copytree(folder, Path(scratch) / "state")
        found = verify(state)
        expected = {"rounds": found.rounds, "records": found.records, "head": found.head, "steps": rest}
        expected["played"] = play(rest, state, folder / "table.toml")
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")
    for scrap in {path.name for path in folder.iterdir()} - KEPT:
        (folder / scrap).unlink()


def last_ticket(table):
    return table.rig.printer.tickets[-1].number if table.rig.table_file.is_cabinet and table.rig.printer.tickets else ""


if __name__ == "__main__":
    for name in STORIES:
        write(HERE / VERSION / name, name)
    (HERE / VERSION / "floor-steps.json").write_text(json.dumps(floor_steps(), indent=1) + "\n")

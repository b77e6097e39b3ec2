"""The commands."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

import click

from firmware_app import VERSION
from firmware_app.cli.exits import FAILED, FOLDER, SOCKET_FOLDER, UNUSABLE, fail, say
from firmware_app.cli.unused_modules import keep_out_unused_modules
from firmware_app.config.load import load_table, preset_names, read_table
from firmware_app.config.table_file import TableFile
from firmware_app.config.wiring import require_sound_wiring
from firmware_app.errors import UnusableInputError, printable, suggest

CAPTURE = click.option(
    "--capture", type=click.Path(path_type=Path), help="Record every wire in this new file, for `croupier replay`."
)
NO_DEVICES = click.option("--no-devices", is_flag=True, help="Leave out every device that the table file names.")
HOST = click.option("--host", default="127.0.0.1", show_default=True, help="Anyone who can reach it sees every page.")
PORT = click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True)
ROUNDS_AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each round.")

MODULE_OF_COMMAND = {
    "audit": "audit",
    "backup": "backup",
    "restore": "backup",
    "floor": "floor",
    "soak": "soak",
    "user": "user",
}


def main() -> None:
    try:
        croupier(prog_name="croupier")
    except UnusableInputError as error:
        fail(UNUSABLE, f"croupier: {error}")
    except OSError as error:  # a full disk under the output, or no room for a temporary folder
        sys.stdout = None  # or Python would fail again in flushing it at the exit
        fail(UNUSABLE, f"croupier: {error}. Check the disk, and where the output goes.")


class LoadsOnDemand(click.Group):
    """A command that has a module of its own is imported when it is asked for, so `run` loads none of them."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *MODULE_OF_COMMAND})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if module := MODULE_OF_COMMAND.get(cmd_name):
            self.add_command(getattr(import_module(f"firmware_app.cli.{module}"), cmd_name))
        return super().get_command(ctx, cmd_name)


@click.group(cls=LoadsOnDemand, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
def croupier() -> None:
    """A controller for casino tables.

    TABLE is a preset's name, such as baccarat, or the path of a table file.
    """


@croupier.command()
@click.argument("table")
@click.option("--state", type=FOLDER, required=True, help="The folder of the journal. It is made if it is new.")
@CAPTURE
@click.option("--rescue", is_flag=True, help="If the table cannot start, stay up and serve the console.")
@click.option("--controls", is_flag=True, help="Take commands from the touch screen, as screen.controls does.")
@NO_DEVICES
def run(table: str, state: Path, capture: Path | None, rescue: bool, controls: bool, no_devices: bool) -> None:
    """Run the table on its real devices."""
    keep_out_unused_modules()
    import asyncio

    from firmware_app import daemon
    from firmware_app.config.flags import Flags

    logging.basicConfig(format="%(message)s")
    for package in ("firmware_app", "drivers"):
        logging.getLogger(package).setLevel(logging.INFO)
    asyncio.run(daemon.serve(table, state, capture, Flags(controls, no_devices), rescue=rescue))


@croupier.command("serve")
@click.argument("table")
@click.option("--state", type=FOLDER, required=True, help="The folder of the journal. It is made if it is new.")
@HOST
@PORT
@NO_DEVICES
def serve_table(table: str, state: Path, host: str, port: int, no_devices: bool) -> None:
    """Run the table, its board and the dealer's touch screen, without systemd.

    The preset starter needs no device. With --no-devices, nor does any other table game.
    """
    import asyncio

    from firmware_app.cli.serve import serve

    logging.basicConfig(format="%(message)s")
    sys.exit(asyncio.run(serve(table, state, host, port, no_devices=no_devices)))


@croupier.command()
@click.argument("table", default="baccarat")
@click.option("--rounds", type=click.IntRange(min=1), help="Stop after this many rounds.")
@click.option("--fast", is_flag=True, help="Drop the human pauses.")
@click.option("--seed", type=int, help="Play the same cards, stops and bets each time.")
@click.option("--state", type=FOLDER, help="Keep the journal in this folder.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The board's port. Without it, any free one.")
@CAPTURE
def demo(
    table: str, rounds: int | None, fast: bool, seed: int | None, state: Path | None, port: int, capture: Path | None
) -> None:
    """Watch the real daemon play on simulated devices."""
    import asyncio

    from hal_sim.demo.show import show

    table_file = _playable(table)
    with _state_folder(state) as folder:
        asyncio.run(show(table_file, folder, rounds, fast, seed, port, capture))


@croupier.command()
@click.argument("script")
@ROUNDS_AS_JSON
@click.option("--state", type=FOLDER, help="Go on from the journal in this folder, and keep it.")
def play(script: str, as_json: bool, state: Path | None) -> None:
    """Act a script out on simulated devices. SCRIPT may be - for standard input."""
    from hal_sim.script import parse, player
    from hal_sim.script.expect import ExpectationError
    from hal_sim.script.report import print_round
    from hal_sim.script.simulation import Simulation

    parsed = parse.read_script(script, state)
    logging.disable()  # a script's disk faults are meant, and a real failure is raised
    with _state_folder(state) as folder:
        sim = Simulation(parsed.table_file, folder, partial(print_round, click.echo, as_json))
        try:
            player.play(parsed, sim)
        except ExpectationError as error:
            fail(FAILED, str(error))
    if not as_json:
        for line in sim.reporter.unfinished(sim.view):
            click.echo(line)


@croupier.command()
@click.argument("file", type=click.Path(path_type=Path))
@ROUNDS_AS_JSON
def replay(file: Path, as_json: bool) -> None:
    """Feed a capture through the real drivers, and print its rounds."""
    from hal_sim.replay.run import replay_capture
    from hal_sim.script.report import print_round

    logging.disable()
    with _state_folder(None) as folder:
        ending = replay_capture(file, folder, partial(print_round, click.echo, as_json))
    for line in () if as_json else ending.unfinished:
        click.echo(line)
    for warning in ending.warnings:
        click.echo(printable(f"warning: {file} {warning}"), err=True)


class ListsPresets(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Presets"):
            formatter.write_dl([(name, _about(name)) for name in preset_names()])


@croupier.command(cls=ListsPresets, no_args_is_help=True)
@click.argument("preset")
@click.option("--all", "every_key", is_flag=True, help="Print every key, with those of other drivers and other bets.")
def init(preset: str, every_key: bool) -> None:
    """Print a commented table file to start from.

    It has the keys that matter to the preset's game and devices. Save it with `croupier init baccarat > table.toml`.
    """
    from firmware_app.config.template import commented

    if preset.lower() not in preset_names():
        raise UnusableInputError(f"'{preset}' is not a preset. {suggest(preset, preset_names())}")
    click.echo(commented(load_table(preset), short=not every_key), nl=False)


@croupier.command()
@click.argument("table")
@click.option("--state", type=FOLDER, help="Take in this state folder's chip register and console changes.")
@click.option("--all", "each_cell", is_flag=True, help="List each position in which insurance favours the player.")
def check(table: str, state: Path | None, each_cell: bool) -> None:
    """Check a table file, its wiring and its pay tables."""
    from firmware_app.board.words import read_languages
    from firmware_app.cli.odds import work_out
    from firmware_app.config.inspection import inspect_table
    from firmware_app.config.source import TableSource

    table_text = TableSource.of(table, state).read() if state else None
    table_file = table_text.table_file() if table_text else load_table(table)
    inspection = inspect_table(table_file, state, work_out(table_file), each_cell=each_cell)
    inspection.warnings += table_text.notes() if table_text else []
    for language in read_languages(table_file):
        inspection.warnings += [f"board.languages: {warning}" for warning in language.warnings]
        inspection.failures += [f"board.languages: {failure}" for failure in language.failures]
    for line in inspection.facts:
        say(line)
    for warning in inspection.warnings:
        click.echo(printable(f"warning: {warning}"), err=True)
    if inspection.failures:
        fail(FAILED, "\n".join(f"{table_file.source}: {failure}" for failure in inspection.failures))
    say(f"{table_file.source} is sound.")


@croupier.command()
@click.argument("table")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--without", metavar="CARDS", multiple=True, help='Price a shoe that lacks these cards, as "6S 6H KD".')
def odds(table: str, as_json: bool, without: tuple[str, ...]) -> None:
    """Show the house edge of every bet, computed from the configured rules."""
    from firmware_app.cli import odds as output

    table_file = load_table(table)
    gone = output.cards_named(" ".join(without))
    sheet = output.work_out_without(table_file, gone) if gone else output.work_out(table_file)
    if as_json:
        click.echo(json.dumps(output.as_json(table_file, sheet, gone)))
    else:
        output.print_sheet(table_file, sheet, gone)


@croupier.command()
@click.argument("table")
def wiring(table: str) -> None:
    """Print a table file's pins and parts, as Markdown."""
    from firmware_app.cli.pins import pin_table

    say("\n".join(pin_table(_playable(table))))


@croupier.command()
@click.option("--state", type=FOLDER, default="/var/lib/croupier", show_default=True, help="The table's state folder.")
def console(state: Path) -> None:
    """Open the running table's service console."""
    from firmware_app.console.client import connect
    from firmware_app.console.ports import SOCKET_NAME

    connect(state / SOCKET_NAME)


@croupier.command()
@click.option(
    "--state", type=SOCKET_FOLDER, default="/run/croupier", show_default=True, help="The folder of the table's feed."
)
@HOST
@PORT
@click.option("--controls", is_flag=True, help="Serve the dealer's touch screen too, at /touch.")
def board(state: Path, host: str, port: int, controls: bool) -> None:
    """Serve the players' board and the dealer's screen."""
    import asyncio

    from firmware_app.board import feed, server
    from firmware_app.daemon import until_stopped

    async def serve() -> None:
        stopped = until_stopped()
        async with server.serving(state / feed.SOCKET_NAME, host, port, controls=controls) as address:
            print(f"The board is at {address} and the dealer's screen at /dealer.", flush=True)
            await stopped

    logging.basicConfig(format="%(message)s", level=logging.INFO)
    asyncio.run(serve())


@croupier.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
def words(tables: tuple[str, ...]) -> None:
    """Print a file of the board's words to translate, with each TABLE's own bets."""
    from firmware_app.board.words import file_to_fill_in

    click.echo(file_to_fill_in(map(load_table, tables)).encode(), nl=False)


@croupier.command("set-clock", hidden=True)
@click.argument("request", type=click.Path(path_type=Path, readable=False))
def set_clock(request: Path) -> None:
    """Set the clock as the console has asked. croupier-clock.service runs this."""
    from firmware_app.clock_request import obey

    obey(request)


def _about(preset: str) -> str:
    """The comment on its first line."""
    return read_table(preset)[1].partition("\n")[0].partition("#")[2].strip()


def _playable(table: str) -> TableFile:
    table_file = load_table(table)
    require_sound_wiring(table_file)
    return table_file


@contextmanager
def _state_folder(state: Path | None) -> Iterator[Path]:
    if state:
        yield state
    else:
        import tempfile

        with tempfile.TemporaryDirectory(prefix="croupier-") as folder:
            yield Path(folder)

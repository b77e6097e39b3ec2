"""The keypad, the supervisor's key switch and the reader of players' cards."""

from collections.abc import Callable

from drivers.device import Device, DeviceContext
from drivers.hal import Loop, Timeout
from firmware_app.config.table_file import TableFile
from firmware_app.controller.api import Api
from firmware_app.controller.key_entry import TURN_PAGE, KeyEntry
from firmware_app.controller.outputs import KEY_CLICK, KEY_REFUSED, Outputs
from firmware_app.displays.wording import led_label
from firmware_app.station.view import Task
from firmware_app.table.ratings import player_id
from firmware_app.table.view import TableView

ENTRY_SECONDS = 15.0  # an entry that is left half done must not swallow the next round's keys


class DealerInput:
    """It submits what the dealer keys, and answers each key with a sound and an echo on the prompt."""

    def __init__(
        self,
        context: Callable[[str], DeviceContext],
        table_file: TableFile,
        loop: Loop,
        outputs: Outputs,
        api: Api,
        on_card: Callable[[str | None], None],
    ) -> None:
        setup, game = table_file.setup, table_file.game
        labels = {bet: led_label(bet, game) for bet in table_file.bets}
        self._entry = KeyEntry(game.keys, labels, table_file.seats, check="wheel" in game.equipment)
        self._outputs = outputs
        self._api = api
        self._on_card = on_card
        self._expiry = Timeout(loop)
        self.devices: list[Device] = []
        if setup.keypad.fitted:
            self.devices.append(setup.keypad.make(context("keypad"), self._press))
        if setup.key_switch.fitted:
            self.devices.append(setup.key_switch.make(context("key_switch"), self._turn_key))
        if setup.card_reader.fitted:
            self.devices.append(setup.card_reader.make(context("card_reader"), self._read_card))

    def _read_card(self, card: str | None) -> None:
        self._on_card(card)
        view = self._api.view
        players = view.players if isinstance(view, TableView) else {}
        seat_now = next((seat for seat, player in players.items() if player == card), None)
        try:
            self._entry.begin_seating(player_id(card or ""), seat_now)
        except ValueError:
            self._outputs.sound(KEY_REFUSED)
            if self._outputs.prompt:
                self._outputs.prompt.interrupt("SWIPE AGAIN")
        else:
            self._outputs.sound(KEY_CLICK)
        self._echo()

    def _turn_key(self, index: int, turned: bool) -> None:
        self._entry.supervisor = turned

    def _press(self, key: str) -> None:
        if key == TURN_PAGE and not self._entry.echo:
            if self._outputs.prompt:
                self._outputs.prompt.turn_page()
            return
        try:
            event = self._entry.press(key)
        except ValueError:
            self._outputs.sound(KEY_REFUSED)
            return
        # While play is stopped the dealer cannot see the table's answer, so no command is taken.
        is_refused = event is not None and self._api.view.halt
        if event is not None and not is_refused:
            self._api.submit(event)
        self._outputs.sound(KEY_REFUSED if is_refused else KEY_CLICK)
        self._echo()

    def _expire(self) -> None:
        self._entry.clear()
        self._echo()

    def _echo(self) -> None:
        self._expiry.cancel()
        if self._entry.echo:
            self._expiry.start(ENTRY_SECONDS, self._expire)
        if self._outputs.prompt:
            view = self._outputs.shown
            # Unless the prompt asked for it, a keyed card may be lying face down.
            secret = self._entry.is_card and view.game.face_down and view.task is not Task.KEY_CARD
            self._outputs.prompt.echo("CARD **" if secret else self._entry.echo)

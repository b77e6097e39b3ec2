"""Every fault code, with its likely cause and its remedy."""

from firmware_app.records.outcomes import AlarmCode

_DISK = "Free some space or mend the disk, without restarting."

FAULTS: dict[str, tuple[str, str]] = {
    AlarmCode.LATE_BET: (
        "Chips were added, or were first valued, after the spot's closing read.",
        "The stake at the close stands. Hand the rest back, or enter the stake of an unvalued bet.",
    ),
    AlarmCode.BET_LIFTED: (
        "Chips left a spot after its closing read, before its bet was decided.",
        "The stake at the close stands. If nobody touched them, have a technician run `walk`.",
    ),
    AlarmCode.BET_LIMIT: (
        "A spot's total at the close is outside the limits, or its side is over the differential.",
        "It plays for what the alarm says: hand the rest back. Under the minimum it plays as it is.",
    ),
    AlarmCode.BET_REFUSED: (
        "A wrong jackpot stake, a side bet with no main bet, or insurance with no offer or over its cap.",
        "It is refused whole. Hand it back.",
    ),
    AlarmCode.STAKE_DOUBT: (
        "A spot changed too near the first card to be taken on trust, or its sensor is covered and no chip is read.",
        "Count the chips. Enter the stake if the new amount is wrong, or if chips lie unread. Confirm if asked to.",
    ),
    AlarmCode.STAKE_SHORT: (
        "A box does not hold the chips for its double or split.",
        "Have the player put them down. If they are missing at the result, a supervisor accepts or voids the round.",
    ),
    AlarmCode.WRONG_PAY: (
        "A spot holds more than its stake and its winnings, or was paid too little.",
        "Make the spot hold its stake and its winnings. If that cannot be done, a supervisor accepts it.",
    ),
    AlarmCode.NOT_COLLECTED: (
        "A losing stake was still on its spot when the round was to end.",
        "Take it. If that cannot be done, a supervisor accepts it.",
    ),
    AlarmCode.DISPUTE: (
        "A supervisor has held the round with `hold`.",
        "Move no chips. The supervisor accepts the round, or voids it.",
    ),
    AlarmCode.BAD_MOVE: ("A key that is not allowed now.", "It is ignored. Do as the prompt says."),
    AlarmCode.OVERDRAW: (
        "A card was drawn that no hand is due.",
        "The result stands. Discard the card, or keep it to open the next hand, whose bets stay open.",
    ),
    AlarmCode.SHOE_SPENT: (
        "A hand was begun after the shoe's last.",
        "A supervisor voids the round or accepts it. Then shuffle.",
    ),
    AlarmCode.IMPOSSIBLE_CARD: (
        "More copies of a card have come than the decks hold: a foreign card, or a shuffle that was not keyed.",
        "A supervisor voids the round or accepts it. Count the shoe.",
    ),
    AlarmCode.UNSHUFFLED: ("Eight cards of one suit came in order.", "Play goes on. Change the shoe."),
    AlarmCode.MISREAD: (
        "A card, roll or number could not be read, or a report was lost or damaged.",
        "Enter what the prompt asks for, or check what it shows. If it recurs, have the reader cleaned and tested.",
    ),
    AlarmCode.RESULT_MISMATCH: (
        "The shoe's cards or result, or the wheel's number, differ from ours.",
        "A supervisor voids the round, or accepts it to be paid as shown. A round that has ended is corrected.",
    ),
    AlarmCode.DEVICE_FAULT: ("A device reports an error of its own.", "Have a technician look it up in its manual."),
    AlarmCode.DEVICE_LOST: (
        "A device is unplugged or unpowered, has stopped answering, or is not where the table file says.",
        "Check its cable, its power and its section of the table file. It is taken back by itself.",
    ),
    AlarmCode.UNKNOWN_CHIP: (
        "A chip is not in the register, or has no seat's colour.",
        "Its spot has no value until it goes or a stake is keyed. If it is the house's, `enrol` it.",
    ),
    AlarmCode.DUPLICATE_CHIP: (
        "Two spots see one chip: it lies between them, or is a copy.",
        "Neither has a value until it is moved.",
    ),
    AlarmCode.TICKET_REFUSED: (
        "A ticket is unknown, paid or expired, the floor cannot check it, or the cabinet cannot take it now.",
        "It is handed back. Pay nothing for it until a cashier has looked it up.",
    ),
    AlarmCode.BILL_REFUSED: (
        "The cabinet locked up as a bill went in, or its credit would be too high.",
        "It is handed back.",
    ),
    AlarmCode.IN_DOUBT: (
        "A jam or a power cut left it unknown whether a note was stacked, or a ticket printed.",
        "Look before you pay. A supervisor enters `found stacked`, `found returned` or `found printed`. "
        "Only for a ticket that did not come out is the hand pay signed off, and then paid.",
    ),
    AlarmCode.JOURNAL_DAMAGED: (
        "A stored record is damaged, or the journal is shorter than it once was. A cabinet's credit may be wrong.",
        "Between rounds, enter `salvage` at the console. Then replace the SD card.",
    ),
    "DISK FULL": ("The journal's disk has no room.", _DISK),
    "DISK FAULT": ("The journal's disk returns errors, or has gone read-only.", _DISK),
    "DISK STALLED": (
        "A commit has taken over 10 seconds.",
        "Wait. If it does not return, the watchdog restarts the table. Replace the SD card.",
    ),
}

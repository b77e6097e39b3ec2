from functools import cache

import pytest

from firmware_app.games.bets import Spot
from firmware_app.games.blackjack import best_play
from firmware_app.games.blackjack.best_play import BestPlay, best_play_edge
from firmware_app.games.blackjack.deal import BlackjackDeal
from firmware_app.games.blackjack.dealer_chances import DealerChances
from firmware_app.games.blackjack.rules import ACE, TEN, BlackjackSettings, Pays, Play
from firmware_app.games.cards import Card

PRESET = BlackjackSettings()
VALUES = range(1, 11)


def house(**play):
    return BlackjackSettings(blackjack=Play(**play))


@cache
def dealer(shows, decks, hits_soft_17):
    return DealerChances(shows, decks, Play(dealer_hits_soft_17=hits_soft_17))


def seat(settings, shows, decks):
    return kept_seat(settings.pays, settings.blackjack, shows, decks)


@cache
def kept_seat(pays, play, shows, decks):
    return BestPlay(BlackjackSettings(pays=pays, blackjack=play), dealer(shows, decks, play.dealer_hits_soft_17))


@pytest.mark.slow
def test_the_presets_edge(monkeypatch):
    # The real seats, but kept, since the rules' effects below are measured from them.
    monkeypatch.setattr(best_play, "DealerChances", lambda shows, decks, play: (shows, decks))
    monkeypatch.setattr(best_play, "BestPlay", lambda settings, against: seat(settings, *against))
    steps = []
    estimate = best_play_edge(PRESET, 8, lambda done, total: steps.append((done, total)))
    assert estimate.house_edge == pytest.approx(0.0033, abs=0.0005)  # from published rule effects
    assert estimate.house_edge == pytest.approx(0.002957, abs=estimate.error)  # a separate, slower program
    assert estimate.error < 0.0001
    assert steps == [(done, 10) for done in range(1, 11)]


@pytest.mark.parametrize(
    ("settings", "dealers_cards", "percent"),
    [
        pytest.param(house(dealer_hits_soft_17=True), range(1, 7), 0.21, id="hits soft 17"),
        pytest.param(house(double_after_split=False), range(2, 9), 0.14, id="no double after split"),
        pytest.param(house(most_hands=1), VALUES, 0.55, id="no split"),
        pytest.param(house(surrender=False), (9, TEN), 0.25, id="no surrender"),
        pytest.param(house(surrender_beats_blackjack=False), (TEN,), 0.18, id="late surrender"),
        pytest.param(house(dealer_blackjack_takes="original"), (ACE, TEN), -0.10, id="original bet only"),
    ],
)
@pytest.mark.slow
def test_what_a_rule_adds_to_the_edge(settings, dealers_cards, percent):
    """To save time, only against the dealer's cards where the rule matters."""
    added = sum(
        (4 if shows == TEN else 1)
        / 13
        * (seat(PRESET, shows, 8).before_the_deal() - seat(settings, shows, 8).before_the_deal())
        for shows in dealers_cards
    )
    assert 100 * added == pytest.approx(percent, rel=0.15)


def test_each_further_hand_is_worth_less_than_the_one_before():
    two, three, four = (seat(house(most_hands=most), 6, 8).choices((8, 8))["split"] for most in (2, 3, 4))
    assert 0 < four - three < (three - two) / 3


def test_aces_split_once():
    assert seat(house(most_hands=2), 6, 8).choices((ACE, ACE)) == seat(house(most_hands=4), 6, 8).choices((ACE, ACE))


def test_six_to_five_costs_three_tenths_of_each_blackjack():
    short = BlackjackSettings(pays=Pays(blackjack=PRESET.pays.blackjack * 4 / 5))
    cost = seat(PRESET, 9, 8).before_the_deal() - seat(short, 9, 8).before_the_deal()
    assert cost == pytest.approx(0.3 * 2 * 32 / 415 * 128 / 414)


def through_the_deal(settings, start):
    """What the seat wins after these cards and moves, from dealing out one deck in every way."""
    known = {}

    def replay(steps):
        deal = BlackjackDeal(settings, [1], {})
        for step in steps:
            if isinstance(step, str):
                deal.make(step)
            else:
                place = deal.due
                deal.place_card()
                deal.show(place, Card("A23456789T"[step - 1] + "S"))
        return deal

    def draw(steps):
        left = {value: (16 if value == TEN else 4) - steps.count(value) for value in VALUES}
        return sum(count * worth((*steps, value)) for value, count in left.items() if count) / sum(left.values())

    def worth(steps):
        deal = replay(steps)
        if deal.finished:
            return float(deal.payout(Spot(1, "main")))
        dealers, *seats = (tuple(sorted(hand.cards)) for hand in deal.hands)
        felt = (dealers, *sorted(seats), "stand" in steps)
        if felt not in known:
            known[felt] = max([draw(steps), *(worth((*steps, move)) for move in deal.moves)])
        return known[felt]

    return draw(start[:-1]) if start[-1] == "hit" else worth(start)


ORIGINAL_BET_ONLY = house(dealer_blackjack_takes="original", surrender_beats_blackjack=False)


@pytest.mark.parametrize(
    ("settings", "cards", "choice"),
    [
        *((PRESET, (6, TEN), choice) for choice in ("stand", "hit", "double", "surrender")),
        (ORIGINAL_BET_ONLY, (6, TEN), "surrender"),
        (ORIGINAL_BET_ONLY, (9, TEN), "double"),
        (ORIGINAL_BET_ONLY, (ACE, ACE), "split"),
    ],
)
@pytest.mark.slow
def test_a_choice_against_a_ten_is_worth_what_the_real_deal_pays(settings, cards, choice):
    dealt = through_the_deal(settings, (cards[0], TEN, cards[1], choice))
    assert seat(settings, TEN, 1).choices(cards)[choice] == pytest.approx(dealt, abs=1e-9)

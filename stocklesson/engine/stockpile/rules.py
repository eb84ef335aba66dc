"""Stockpile's keywords and components, and what follows from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from stocklesson.common.checks import DictOf, ListOf, Number, OneOf, Switch, Text, Whole, mistake
from stocklesson.common.language import N_, _
from stocklesson.engine.arrays import ID, MONEY, Array, at_least, look_up
from stocklesson.engine.rules import ASSETS, BoardRules, check_rising, component, rule, what_if

COMPANIES = ("auto", "electric", "steel", "bank", "computers", "labs")
INVESTORS = ("bill", "bernie", "cramer", "donald", "deborah", "mark", "graham", "martha", "stuart", "warren")

# A card is a number: 0 to 5 are the companies' shares, and a fee card is BUST plus its amount.
BOOM, BUST = 6, 7
LARGEST_FEE = 100
LONGEST_TRACK = 20

_CASH = Whole(0, 100_000)
_PAYOUT = Whole(0, 1000)
_TRACK = DictOf(
    {
        "prices": ListOf(Whole(1, 1000), 2, LONGEST_TRACK),
        "start": Whole(1, LONGEST_TRACK),
        "landing": Whole(1, LONGEST_TRACK),
        "pays": ListOf(Whole(0, 100), 0, LONGEST_TRACK),
    }
)


def _forecast(key: str, value: Any) -> int | str:
    return OneOf(("dividend",))(key, value) if isinstance(value, str) else Whole(-20, 20)(key, value)


def _tips(key: str, value: Any) -> int | tuple[int, ...]:
    pairs = Whole(0, ASSETS)
    return ListOf(pairs, 2, 5)(key, value) if isinstance(value, list | tuple) else pairs(key, value)


def _investors(key: str, value: Any) -> bool | tuple[Any, ...]:
    def seat(key: str, value: Any) -> Any:
        name = OneOf(INVESTORS)
        return ListOf(name, 2, 2)(key, value) if isinstance(value, list | tuple) else name(key, value)

    if isinstance(value, list | tuple):
        return ListOf(seat, 2, 5)(key, value)
    if not isinstance(value, bool | np.bool_):
        raise mistake(key, _("True, False or a list of names such as ['bill', 'bernie', 'cramer']"), value)
    return bool(value)


@dataclass(frozen=True, eq=False, repr=False)
class StockpileRules(BoardRules):
    game = "stockpile"
    title = N_("Stockpile")
    assets = COMPANIES
    short = {"rounds": 3}
    own_measure = "pile_profit"
    asset_field = "company"
    labels = {
        "pile_price": N_("Price paid for a pile"),
        "pile_worth": N_("Worth of a pile's shares"),
        "pile_profit": N_("Profit on a pile"),
        "rebate": N_("Lower the price"),
        "charge": N_("Add to the price (boxed game)"),
        "basic": N_("Basic"),
        "advanced": N_("Advanced"),
    }
    dials = (
        *("cash", "two_player_cash", "action_steps", "dividend", "split_payout", "majority_bonus"),
        *("share_cards", "booms", "busts", "tip_accuracy", *BoardRules.dials),
    )
    notes = {
        "investors": N_(
            "Broker Bernie is strong: among four Normal bots he wins 69 games in 100 "
            "when fee cards lower the price, and 27 when they add to it."
        )
    }
    first_components = (
        *("cash", "two_player_cash", "usual_rounds", "share_cards", "fee_cards", "booms", "busts", "tracks"),
        *("action_steps", "forecasts", "bids", "dividend", "split_payout", "majority_bonus", "investor_cash"),
    )

    rounds: int = rule(N_("Rounds"), Whole(1, 40), None)
    fees: str = rule(N_("Fee cards"), OneOf(("rebate", "charge")), "rebate")
    board: str = rule(N_("Board"), OneOf(("basic", "advanced")), "basic")
    investors: bool | tuple[Any, ...] = rule(N_("Investors"), _investors, False, Switch())

    tips: tuple[int, ...] = what_if(
        N_("Private forecasts that each seat sees"), _tips, None, Whole(0, ASSETS)
    )
    tip_accuracy: float = what_if(N_("Chance that a tip is true"), Number(0, 1), 1.0)
    public_pairs: int = what_if(N_("Public forecasts"), Whole(0, ASSETS), None)
    independent_forecasts: bool = what_if(N_("Forecasts drawn independently"), Switch(), False)
    fair_splits: bool = what_if(N_("Splits create no wealth"), Switch(), False)
    split_debts: bool = what_if(N_("A fair split may put a holder in debt"), Switch(), False)
    fair_dividends: bool = what_if(N_("Prices drop by the dividend"), Switch(), False)

    cash: int = component(N_("Starting cash"), _CASH)
    two_player_cash: int = component(N_("Starting cash for two players"), _CASH)
    usual_rounds: tuple[int, ...] = component(N_("Usual rounds"), ListOf(Whole(1, 40), 4, 4))
    share_cards: int = component(N_("Share cards of each company"), Whole(1, 30))
    fee_cards: tuple[int, ...] = component(N_("Fee cards in the deck"), ListOf(Whole(1, LARGEST_FEE), 0, 60))
    booms: int = component(N_("Booms in the deck"), Whole(0, 30))
    busts: int = component(N_("Busts in the deck"), Whole(0, 30))
    action_steps: int = component(N_("Steps of a boom or a bust"), Whole(0, 20))
    forecasts: tuple[int | str, ...] = component(N_("Forecasts"), ListOf(_forecast, ASSETS, ASSETS))
    bids: tuple[int, ...] = component(N_("Bid track"), ListOf(Whole(0, 10_000), 1, 20))
    dividend: int = component(N_("Dividend for each share"), _PAYOUT)
    split_payout: int = component(N_("Payout for a second split"), _PAYOUT)
    majority_bonus: int = component(N_("Majority bonus"), _PAYOUT)
    names: dict[str, str] = component(N_("Names"), DictOf(dict.fromkeys(COMPANIES, Text(1, 30))))
    tracks: dict[str, Any] = component(
        N_("Price tracks"), DictOf(dict.fromkeys(("basic", *COMPANIES), _TRACK))
    )
    investor_cash: dict[str, tuple[int, int]] = component(
        N_("Investors' cash"), DictOf(dict.fromkeys(INVESTORS, ListOf(_CASH, 2, 2)))
    )

    def __post_init__(self) -> None:
        self._settle_rounds()
        self._settle_pairs()
        self._check_investors()
        check_rising("bids", self.bids)
        if self.bids[0]:
            raise mistake("bids", _("a list that starts with 0"), list(self.bids))
        for name, track in self.tracks.items():
            cells = len(track["prices"])
            check_rising(f"tracks.{name}.prices", track["prices"], strictly=False)
            for key in ("start", "landing"):
                Whole(1, cells)(f"tracks.{name}.{key}", track[key])
            if track["pays"]:
                ListOf(_PAYOUT, cells, cells)(f"tracks.{name}.pays", track["pays"])

    @property
    def markers(self) -> int:
        """S21 to S23: with two players, each does most things twice."""
        return 2 if self.players == 2 else 1

    @property
    def piles(self) -> int:
        return self.players * self.markers

    @property
    def slots(self) -> int:
        """The cards on the table in a round: one to start each pile, then two for each marker."""
        return 3 * self.piles

    @property
    def most_rounds(self) -> int:
        """S5: the deck is never reshuffled."""
        return (self.deck_size - self.players) // self.slots

    @property
    def deck_size(self) -> int:
        return ASSETS * self.share_cards + self.booms + self.busts + len(self.fee_cards)

    @cached_property
    def deck(self) -> Array:
        """S2, with one share card of each company on top."""
        fees = [BUST + amount for amount in self.fee_cards]
        return np.array(
            [*range(ASSETS)] * self.share_cards + [BOOM] * self.booms + [BUST] * self.busts + fees, ID
        )

    @cached_property
    def placers(self) -> list[int | None]:
        """Who fills each slot on the table. A seat's first slot is its face-up card."""
        return [None] * self.piles + [*np.repeat(range(self.players), 2).tolist()] * self.markers

    @cached_property
    def public(self) -> list[int]:
        """The six pairs lie in a row: one for each marker, then the public one, then the hidden ones."""
        return [(self.piles + place) % ASSETS for place in range(self.public_pairs)]

    @cached_property
    def private(self) -> list[list[int]]:
        """The pairs that each seat sees: its own, then (with more tips) hidden ones, then the others'."""
        seen = []
        for seat, tips in enumerate(self.tips):
            others = [(seat + place) % self.piles for place in range(1, self.piles)]
            order = dict.fromkeys(
                [*range(seat, self.piles, self.players), *range(self.piles, ASSETS), *others]
            )
            seen.append([pair for pair in order if pair not in self.public][:tips])
        return seen

    @cached_property
    def forecast_steps(self) -> Array:
        """Like the other tables here, this has a last entry for NONE."""
        return np.array([0 if each == "dividend" else each for each in self.forecasts] + [0], ID)

    @cached_property
    def forecast_pays(self) -> Array:
        return np.array([each == "dividend" for each in self.forecasts] + [False])

    @cached_property
    def bid_amounts(self) -> Array:
        """Nobody can afford the cell after the last."""
        return np.array([*self.bids, np.iinfo(MONEY).max], MONEY)

    @property
    def form(self) -> tuple[object, ...]:
        return *super().form, self.tips_can_lie, self.rounds  # a small deck makes a short game

    @cached_property
    def tips_can_lie(self) -> bool:
        return bool(np.any(self.tip_accuracy < 1))

    def amount_of(self, cell: Array) -> Array:
        """S4: the bid on a cell of the bid track."""
        return look_up(self.bid_amounts, cell)

    def fee_of(self, cards: Array) -> Array:
        """Each fee card's amount, and 0 for any other card."""
        return at_least(0, cards - BUST)

    def track(self, company: str) -> dict[str, Any]:
        track: dict[str, Any] = self.tracks[company if self.board == "advanced" else "basic"]
        return track

    @cached_property
    def ids(self) -> dict[str, Any]:
        cards = (*COMPANIES, "boom", "bust", *(f"fee{amount}" for amount in range(1, LARGEST_FEE + 1)))
        return {
            "company": COMPANIES,
            "forecast": self.forecasts,
            "investor": INVESTORS,
            "dealt": INVESTORS,
            **dict.fromkeys(("card", "cards", "specials", "up_card", "down_card"), cards),
            **dict.fromkeys(("pile", "source", "pair", "slot", "outbid"), range(self.slots + ASSETS)),
        }

    def _settle_rounds(self) -> None:
        if self.most_rounds < 1:
            message = _("The deck is too small for one round. Raise share_cards until it has {cards} cards.")
            raise ValueError(message.format(cards=self.players + self.slots))
        usual = min(self.usual_rounds[self.players - 2], self.most_rounds)
        self._fill_in("rounds", Whole(1, self.most_rounds)("rounds", self.rounds or usual))

    def _settle_pairs(self) -> None:
        tips: Any = self.markers if self.tips is None else self.tips
        each = [tips] * self.players if isinstance(tips, int) else tips
        self._fill_in("tips", ListOf(Whole(0, ASSETS), self.players, self.players)("tips", each))
        if self.public_pairs is None:
            self._fill_in("public_pairs", int(self.players > 2))

    def _check_investors(self) -> None:
        if isinstance(self.investors, bool):
            return
        name = OneOf(INVESTORS)
        seat = ListOf(name, 2, 2) if self.players == 2 else name
        names = np.ravel(ListOf(seat, self.players, self.players)("investors", self.investors))
        if len(set(names)) < len(names):
            raise mistake("investors", _("a list that names nobody twice"), names.tolist())

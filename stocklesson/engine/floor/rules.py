"""The floor's keywords and components, and what follows from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from stocklesson.common.checks import Check, DictOf, ListOf, Number, Switch, Text, Whole, mistake, optional
from stocklesson.common.language import N_, _
from stocklesson.engine.arrays import COUNT, Array
from stocklesson.engine.rules import Rules, component, rule, what_if
from stocklesson.engine.stockpile.rules import COMPANIES

# What a trader can do. A bid or an offer stands; "buy" and "sell" trade at once or not at all.
SIDES = ("wait", "withdraw_bid", "withdraw_offer", "good_news", "bad_news", "bid", "offer", "buy", "sell")
WAIT, WITHDRAW_BID, WITHDRAW_OFFER, GOOD_NEWS, BAD_NEWS, BID, OFFER, BUY, SELL = range(len(SIDES))
NO_BID, NO_OFFER = 0, 30_000  # worse than any price
PRACTICE = 0  # the number of the round that does not count

MOST_TRADERS, MOST_ROUNDS = 40, 12
MOST_KINDS, MOST_OUTCOMES = 12, 12
MOST_TURNS = 8000  # in a game, so that its code can be pasted
ONE_IN = 6  # F5

_TIP, _KIND = Whole(0, 1), Whole(0, MOST_KINDS - 1)


def _payoffs(key: str, value: Any) -> tuple[Any, ...]:
    if isinstance(value, list | tuple) and not any(map(np.iterable, value)):
        raise mistake(key, _("a row for each kind of trader, such as [[10, 50], [30, 70]]"), value)
    return ListOf(ListOf(Whole(0, 5000), 1, MOST_OUTCOMES), 1, MOST_KINDS)(key, value)


def _for_all_or_each(item: Check) -> Check:
    each = ListOf(item, 2, MOST_TRADERS)
    return lambda key, value: (each if np.iterable(value) else item)(key, value)


@dataclass(frozen=True, eq=False, repr=False)
class FloorRules(Rules):
    game = "floor"
    title = N_("The trading floor")
    assets = COMPANIES
    short = {"rounds": 2}
    own_measure = "news_in_price"
    asset_field = "company"
    labels = {"news_in_price": N_("News in the last price (%)")}
    python_only = ("tips", "kinds")
    dials = ("tip_accuracy",)
    market_measures = ("news_in_price",)
    seats_matter = False
    most_rounds: ClassVar[int] = MOST_ROUNDS

    players: int = rule(N_("Traders"), Whole(2, MOST_TRADERS), None)
    rounds: int = rule(N_("Rounds"), Whole(1, MOST_ROUNDS), None)
    laps: int = rule(N_("Turns for each trader in a round"), Whole(1, 200), None)
    insiders: int = rule(N_("Insiders"), Whole(0, MOST_TRADERS), None)
    practice: bool = rule(N_("Begin with a practice round, in which everyone has the tip"), Switch(), False)

    # A seat's None leaves its role to the deal.
    tips: tuple[int | None, ...] | None = what_if(
        N_("Each trader has tips"), _for_all_or_each(optional(_TIP)), None, _TIP
    )
    kinds: tuple[int, ...] | None = what_if(
        N_("Each trader's row of payoffs"), _for_all_or_each(_KIND), None, _KIND
    )
    tip_accuracy: float = what_if(N_("Chance that a tip is true"), Number(0, 1), 1.0)
    rumours: bool = what_if(N_("Traders may spread rumours"), Switch(), False)

    shares: int = component(N_("Starting shares"), Whole(1, 100))
    credit: int = component(N_("Shares that the starting cash buys at the highest price"), Whole(0, 100))
    payoffs: tuple[tuple[int, ...], ...] = component(
        N_("What a share pays in each outcome: a row for each kind of trader"), _payoffs
    )
    odds: tuple[float, ...] = component(N_("Chance of each outcome"), ListOf(Number(0, 1), 0, MOST_OUTCOMES))
    names: dict[str, str] = component(N_("Names"), DictOf(dict.fromkeys(COMPANIES, Text(1, 30))))

    def __post_init__(self) -> None:
        self._check_payoffs()
        for key, item in (("tips", optional(_TIP)), ("kinds", Whole(0, len(self.payoffs) - 1))):
            if (given := getattr(self, key)) is not None:
                each = given if isinstance(given, tuple) else (given,) * self.players
                self._fill_in(key, ListOf(item, self.players, self.players)(key, each))
        self._count_insiders()
        if (turns := len(self.all_rounds) * self.laps * self.players) > MOST_TURNS:
            message = _(
                "That makes {turns:,} turns, and a game holds {most:,}. Lower rounds, laps or players."
            )
            raise ValueError(message.format(turns=turns, most=MOST_TURNS))

    def _count_insiders(self) -> None:
        """F5: those that `tips` names are among them."""
        tips = self.tips or ()
        fewest, most = tips.count(1), self.players - tips.count(0)
        if self.insiders is None:
            self._fill_in("insiders", min(max(self.players // ONE_IN, 1, fewest), most))
        Whole(0, self.players)("insiders", self.insiders)
        if not fewest <= self.insiders <= most:
            message = _("With these tips there can be from {fewest} to {most} insiders, not {insiders}.")
            raise ValueError(message.format(fewest=fewest, most=most, insiders=self.insiders))

    def _check_payoffs(self) -> None:
        outcomes = len(self.payoffs[0])
        if any(len(row) != outcomes for row in self.payoffs):
            raise mistake("payoffs", _("rows of one length, with a number for each outcome"), self.payoffs)
        if self.odds and len(self.odds) != outcomes:
            message = _("payoffs has {outcomes} outcomes in each row, but odds gives {chances} chances.")
            raise ValueError(message.format(outcomes=outcomes, chances=len(self.odds)))
        if self.odds and abs(sum(self.odds) - 1) > 0.0101:  # thirds may be typed as 0.33
            raise mistake("odds", _("chances that add up to 1"), list(self.odds))
        if not self.pays.any():
            raise mistake("payoffs", _("a table in which some share pays something"), self.payoffs)

    @property
    def bulk(self) -> int:
        return self.players * max(1, (self.laps + 6 * self.rounds) // 40)  # for the tape and the record

    @property
    def all_rounds(self) -> range:
        return range(PRACTICE if self.practice else 1, self.rounds + 1)

    @property
    def accusations(self) -> int:
        """F12: the most that one trader may make."""
        return min(self.insiders, self.players - 1)

    def with_role(self, seat: int, insider: bool) -> Self:
        """F5: these rules, but that seat is sure to be an insider, or sure not to be."""
        count = min(max(self.insiders, int(insider)), self.players - (not insider))
        tips = [int(insider) if each == seat else None for each in range(self.players)]
        return self.but(tips=tips, insiders=count)

    def company(self, round: int) -> int:
        return (round - 1) % len(COMPANIES)

    @cached_property
    def top_price(self) -> int:
        """F2"""
        return int(self.pays.max()) * 5 // 4

    @cached_property
    def span(self) -> int:
        """From the lowest payoff to the highest."""
        return int(np.ptp(self.pays))

    @cached_property
    def cash(self) -> int:
        """F2"""
        return self.credit * self.top_price

    @cached_property
    def pays(self) -> Array:
        """[kind, outcome]"""
        return np.array(self.payoffs, COUNT)

    @cached_property
    def chances(self) -> Array:
        """[outcome]"""
        odds = np.array(self.odds or [1.0] * len(self.payoffs[0]))
        return np.asarray(odds / odds.sum())

    @cached_property
    def values(self) -> Array:
        """[outcome]: a share's true value, which is what it pays the average kind of trader."""
        return np.asarray(np.rint(self.pays.mean(axis=0)), COUNT)

    @cached_property
    def usual_value(self) -> float:
        """The true value that someone with no tip expects."""
        return round(float(self.values @ self.chances), 9)  # or three thirds of 50 would not be 50

    @cached_property
    def ids(self) -> dict[str, Any]:
        return {
            "company": COMPANIES,
            "side": SIDES,
            "tip": range(MOST_OUTCOMES),
            "alias": range(MOST_TRADERS),
        }

"""Every order and trade of a live market, for the teacher. It holds every secret."""

from collections.abc import Sequence

from stocklesson.board.floor.aliases import NAMES
from stocklesson.common.language import N_, _, labelled
from stocklesson.engine.floor.live import LiveMarket
from stocklesson.engine.floor.record import Record

ORDERS = {
    "bid": N_("Bid to buy"),
    "offer": N_("Offer to sell"),
    "buy": N_("Buy now"),
    "sell": N_("Sell now"),
    "withdraw_bid": N_("Withdraw the bid"),
    "withdraw_offer": N_("Withdraw the offer"),
    "good_news": N_("Say “Good news!”"),
    "bad_news": N_("Say “Bad news!”"),
}


def sheets_of(
    market: LiveMarket, record: Record, names: Sequence[str]
) -> dict[str, list[tuple[object, ...]]]:
    """By title, each with its headings first. Round 0 is the practice."""
    when, about = (_("Round"), _("Second")), (_("Name"), _("Alias"), _("Insider"))
    traders = [
        (name, _(NAMES[record.aliases[seat]]), int(seat in record.insiders))
        for seat, name in enumerate(names)
    ]
    orders: list[tuple[object, ...]] = [(*when, *about, _("Order"), _("Price"))]
    for event in market.log:
        if event.kind == "order" and event.seat is not None:
            step, side, price = (event.fields[key] for key in ("step", "side", "price"))
            second = market.times[event.round][step]
            orders.append((event.round, second, *traders[event.seat], _(ORDERS[side]), price or None))
    parties = [labelled(who, each) for who in (_("Buyer"), _("Seller")) for each in (*about, _("Profit"))]
    trades: list[tuple[object, ...]] = [(*when, _("Price"), _("True value"), *parties)]
    for round in record.rounds:
        for trade in round.trades:
            buyer, seller = ((*traders[n], round.gain(trade, n)) for n in (trade.buyer, trade.seller))
            second = market.times[round.number][trade.step]
            trades.append((round.number, second, trade.price, round.value, *buyer, *seller))
    return {_("Orders"): orders, _("Trades"): trades}

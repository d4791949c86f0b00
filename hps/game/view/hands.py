"""The dealer's place and the players' seats."""

import math

from ....model.cards import Card
from .. import words
from ..table import DOLLAR, MAX_BET, Holder, Result, Seat, Table, dollars, signed_dollars
from . import palette
from .canvas import LEFT, Box
from .pieces import (
    CARD_HEIGHT,
    CARD_WIDTH,
    CHIP_COLOURS,
    INDEX_HEIGHT,
    INDEX_WIDTH,
    draw_card,
    draw_chip,
)
from .scene import Scene, drafted
from .screen import WIDTH, Screen
from .shapes import lettering

DEALER_AREA = Box(176, 36, 288, CARD_HEIGHT)

_SEAT_TOP, _SEAT_HEIGHT = 180, CARD_HEIGHT + 2 * INDEX_HEIGHT
_BADGE_Y, _PLATE_Y = 316, 340
_PLATE_WIDTH = 152
_RESULTS = {
    Result.BLACKJACK: ("Blackjack", palette.GOLD),
    Result.WIN: ("Win", palette.MINT),
    Result.PUSH: ("Push", palette.SKY),
    Result.LOSS: ("Lose", palette.RED),
    Result.BUST: ("Bust", palette.RED),
}


def seat_area(index: int, seats: int) -> Box:
    width = WIDTH // seats
    return Box(index * width + 4, _SEAT_TOP, width - 8, _SEAT_HEIGHT)


def fan(count: int, area: Box) -> list[tuple[int, int]]:
    """Where cards lie so that every index shows: in one row, or in more when that is too tight."""
    room = area.width - CARD_WIDTH
    rows = math.ceil(count / (room // INDEX_WIDTH + 1))
    per_row = math.ceil(count / rows)
    step = min(CARD_WIDTH + 4, room // max(1, per_row - 1))
    if step <= CARD_WIDTH:
        step = min(step, CARD_WIDTH - INDEX_WIDTH - 1)  # shows no sliver of the lower index
    drop = min(CARD_HEIGHT // 2, (area.height - CARD_HEIGHT) // max(1, rows - 1))
    left = area.x + (room - step * (per_row - 1)) // 2
    top = area.y + area.height - CARD_HEIGHT - drop * (rows - 1)
    return [(left + step * (n % per_row), top + drop * (n // per_row)) for n in range(count)]


def draw_dealer(screen: Screen, table: Table) -> None:
    cards: list[Card | None] = [*table.dealer.cards, *[None] * table.hole_card_down]
    _cards(screen, cards, DEALER_AREA)
    if len(table.dealer.cards) > 1:
        text, colour = f"Dealer {words.total(table.dealer)}", _total_colour(table.dealer)
    elif table.hole_card_down and table.dealer_peeks and not table.peek_finds_blackjack():
        text, colour = "Dealer peeked, no blackjack", palette.PANEL
    else:
        text, colour = "Dealer", palette.PANEL
    _badges(screen, DEALER_AREA, 122, [(text, colour)])


def draw_seats(screen: Screen, scene: Scene) -> None:
    seats = scene.table.seats
    for index, seat in enumerate(seats):
        area = seat_area(index, len(seats))
        if not seat.sits_out:
            _cards(screen, [*seat.cards], area)
        _badges(screen, area, _BADGE_Y, _status(seat))
        _plate(screen, area.centre, seat, seat is scene.seat)
        pending = drafted(scene.draft) if seat is scene.seat else 0
        if DOLLAR <= (stake := seat.stake or pending) <= 2 * MAX_BET:
            _stake(screen, area.centre, stake // DOLLAR)


def _cards(screen: Screen, cards: list[Card | None], area: Box) -> None:
    places = fan(max(2, len(cards)), area)
    for x, y in places[len(cards) :]:
        spot = Box(x, y, CARD_WIDTH, CARD_HEIGHT)
        screen.frame(spot, palette.FELT_LINE, palette.FELT_SPOT, 5)
    for (x, y), card in zip(places, cards, strict=False):
        draw_card(screen, x, y, card)


def _total_colour(holder: Holder) -> int:
    return palette.RED if holder.hand.bust else palette.GOLD if holder.natural else palette.PANEL


def _status(seat: Seat) -> list[tuple[str, int]]:
    if seat.sits_out:
        return [("Sits out", palette.SLATE)]
    if not seat.result:
        return [(words.total(seat), _total_colour(seat))] if len(seat.cards) > 1 else []
    name, colour = _RESULTS[seat.result]
    outcome = (f"{name} {signed_dollars(seat.net)}" if seat.net else name, colour)
    if seat.result == Result.BLACKJACK:
        return [outcome]
    return [(str(seat.hand.total), palette.PANEL), outcome]


def _badges(screen: Screen, area: Box, y: int, badges: list[tuple[str, int]]) -> None:
    gap = 3
    for size in 10, 9, 8:
        widths = [lettering(text, size).width + 14 for text, _ in badges]
        if sum(widths) + gap <= area.width:
            break
    x = area.centre - (sum(widths) + gap * (len(badges) - 1)) // 2
    for (text, colour), width in zip(badges, widths, strict=True):
        light = colour in (palette.GOLD, palette.MINT, palette.SKY)
        screen.box(Box(x, y, width, 20), colour, 10)
        ink = palette.INK if light else palette.WHITE
        screen.label(x + width // 2, y + 10 - size // 2, text, size, ink)
        x += width + gap


def _plate(screen: Screen, centre: int, seat: Seat, active: bool) -> None:
    box = Box(centre - _PLATE_WIDTH // 2, _PLATE_Y, _PLATE_WIDTH, 44)
    edge, name = (palette.GOLD,) * 2 if active else (palette.PANEL_EDGE, palette.MUTED)
    screen.frame(box, edge, palette.PANEL, 8, 1 + active)
    screen.label(box.x + 9, box.y + 8, seat.name, 9, name, LEFT)
    screen.label(box.x + 9, box.y + 23, dollars(seat.balance), 13, palette.WHITE, LEFT)


def _stake(screen: Screen, centre: int, amount: int) -> None:
    x, y = centre + _PLATE_WIDTH // 2 - 24, _PLATE_Y + 21
    colour = CHIP_COLOURS[max(value for value in CHIP_COLOURS if value <= amount)]
    draw_chip(screen, x, y, 18, colour)
    screen.label(x, y - 4, str(amount), 9 if amount < 1000 else 8, palette.WHITE)

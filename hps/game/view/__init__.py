"""From a scene to the whole screen. Each picture starts from bare felt, so nothing lingers."""

from ....model.cards import Card
from .. import words
from ..table import BEHIND_CUT_CARD, SHOE_CARDS
from . import palette
from .canvas import CENTRE, LEFT, RIGHT, Box
from .hands import DEALER_AREA, draw_dealer, draw_seats
from .panels import draw_panels, draw_rail
from .pieces import CARD_WIDTH, CHIP_COLOURS, draw_card, draw_chip, felt
from .scene import Scene, Stage
from .screen import WIDTH, Screen

_MIDDLE = WIDTH // 2


def draw(screen: Screen, scene: Scene) -> None:
    screen.reset(felt())
    if scene.stage in (Stage.MENU, Stage.PLAYERS):
        _menu(screen)
    else:
        _top_bar(screen, scene)
        screen.label(_MIDDLE, 151, "Blackjack pays 3 to 2", 11, palette.GOLD, spacing=1)
        screen.label(_MIDDLE, 168, "Dealer stands on every 17", 8, palette.FELT_PRINT, spacing=1)
        draw_panels(screen, scene)
        draw_seats(screen, scene)
        if scene.stage == Stage.SHUFFLE:
            _shuffle(screen, scene.progress)
        else:
            draw_dealer(screen, scene.table)
    draw_rail(screen, scene)


def _menu(screen: Screen) -> None:
    for drop, colour in (3, palette.SHADOW), (0, palette.GOLD):
        screen.label(_MIDDLE, 26 + drop, "Holecard", 44, colour, spacing=2)
    screen.label(_MIDDLE, 84, "Blackjack with live odds", 12, palette.WHITE, spacing=2)
    cards = Card("A", "S"), Card("K", "H"), None, Card("Q", "C"), Card("J", "D")
    for place, card in enumerate(cards, -2):
        draw_card(screen, _MIDDLE - CARD_WIDTH // 2 + 62 * place, 110 + 5 * abs(place), card)
    for x, value, height in (92, 25, 4), (134, 5, 7), (506, 100, 7), (548, 500, 4):
        for level in range(height):
            draw_chip(screen, x, 176 - 4 * level, 19, CHIP_COLOURS[value])

    panel = Box(48, 212, WIDTH - 96, 164)
    screen.frame(panel, palette.PANEL_EDGE, palette.PANEL, 10)
    screen.label(_MIDDLE, panel.y + 11, "The rules", 10, palette.GOLD, spacing=1)
    for row, rule in enumerate(words.RULES):
        screen.text(panel.x + 24, panel.y + 36 + 16 * row, f"{'♠♥♣♦'[row % 4]} {rule}")
    footer = "Before each move, the engine plays your hand out"
    screen.label(_MIDDLE, panel.y + 148, footer, 8, palette.MUTED, spacing=1)


def _top_bar(screen: Screen, scene: Scene) -> None:
    table = scene.table
    screen.box(Box(0, 0, WIDTH, 24), palette.RAIL)
    screen.box(Box(0, 24, WIDTH, 1), palette.OLD_GOLD)
    screen.label(10, 6, "Holecard", 12, palette.GOLD, LEFT, spacing=1)
    number = table.rounds + (scene.stage != Stage.RESULT)
    screen.text(_MIDDLE - 32, 8, f"Round {number:,}   Bets {words.LIMITS}", CENTRE)

    cards = len(table.shoe)
    if scene.stage == Stage.SHUFFLE:
        cards += round((SHOE_CARDS - cards) * scene.progress)
    gauge = Box(544, 8, 88, 8)
    screen.text(gauge.x - 8, 8, f"Shoe {cards:3}", RIGHT)
    screen.box(gauge, palette.RAIL_LIGHT, 2)
    screen.box(gauge._replace(width=gauge.width * cards // SHOE_CARDS), palette.MUTED, 2)
    screen.box(Box(gauge.x + gauge.width * BEHIND_CUT_CARD // SHOE_CARDS, 5, 2, 14), palette.RED)


def _shuffle(screen: Screen, progress: float) -> None:
    """Two packets that slide into each other."""
    for card in range(12):
        reach = (1 - progress) * (DEALER_AREA.width - CARD_WIDTH) / 2 * (12 - card // 2 * 2) / 12
        x = _MIDDLE - CARD_WIDTH // 2 + round(reach if card % 2 else -reach)
        draw_card(screen, x, DEALER_AREA.y, None)
    screen.box(Box(_MIDDLE - 64, 122, 128, 20), palette.RED, 10)
    screen.label(_MIDDLE, 127, "Shuffling", 10, palette.WHITE, spacing=2)

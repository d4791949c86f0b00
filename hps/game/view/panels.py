"""The two panels of odds beside the dealer, and the rail with the question and the buttons."""

from textwrap import shorten, wrap

from .. import words
from ..advice import Advice
from . import palette
from .canvas import CENTRE, LEFT, RIGHT, Box, blend
from .pieces import RAIL_TOP, draw_chip
from .scene import Button, Scene, Stage, buttons
from .screen import CELL, COLUMNS, WIDTH, Screen

_CARDS, _CHANCES = Box(8, 32, 160, 144), Box(472, 32, 160, 144)
_MARGIN = 8

_HEADLINE_Y, _REMARK_Y = RAIL_TOP + 8, RAIL_TOP + 24


def draw_panels(screen: Screen, scene: Scene) -> None:
    advice = scene.advice
    _panel(screen, _CARDS, "Next card")
    if advice and advice.likeliest_cards:
        _next_cards(screen, advice)
    elif advice:
        screen.label(_CARDS.centre, _CARDS.y + 54, "21", 28, palette.MINT)
        screen.text(_CARDS.centre, _CARDS.y + 96, "No more cards.", CENTRE)
    else:
        _next_cards_pending(screen)

    if advice:
        _panel(screen, _CHANCES, f"If you {advice.best[0].name}")
        _chances(screen, advice)
    elif scene.failure:
        _panel(screen, _CHANCES, "No odds")
        _note(screen, _CHANCES, scene.failure)
    else:
        _panel(screen, _CHANCES, "Your odds")
        _chances_pending(screen, scene)


def _panel(screen: Screen, box: Box, title: str) -> None:
    screen.frame(box, palette.PANEL_EDGE, palette.PANEL, 8)
    screen.label(box.centre, box.y + 9, title, 10, palette.GOLD, spacing=1)


def _note(screen: Screen, box: Box, text: str) -> None:
    lines = wrap(text, box.width // CELL - 2, max_lines=13, placeholder="...")
    pitch = 2 * CELL if len(lines) <= 7 else CELL
    for row, line in enumerate(lines):
        screen.text(box.x + _MARGIN, box.y + 32 + pitch * row, line)


def _bar(screen: Screen, track: Box, share: float, colour: int) -> None:
    screen.box(track._replace(width=round(track.width * share)), colour, 3)


def _card_row(screen: Screen, row: int, colour: int) -> Box:
    """Draws a small card and an empty bar, which it returns."""
    y = _CARDS.y + 28 + 22 * row
    screen.box(Box(_CARDS.x + _MARGIN, y, 20, 19), colour, 3)
    track = Box(_CARDS.x + 34, y + 6, 60, 7)
    _bar(screen, track, 1, palette.TRACK)
    return track


def _next_cards(screen: Screen, advice: Advice) -> None:
    likeliest = advice.likeliest_cards
    for row, (card, chance) in enumerate(likeliest):
        track = _card_row(screen, row, palette.PAPER)
        _bar(screen, track, chance / likeliest[0][1], palette.GOLD)
        screen.label(_CARDS.x + _MARGIN + 10, track.y - 2, card, 11, palette.INK)
        screen.label(_CARDS.right - _MARGIN, track.y - 2, f"{chance:.2%}", 11, palette.WHITE, RIGHT)


def _next_cards_pending(screen: Screen) -> None:
    for row in range(5):
        track = _card_row(screen, row, palette.TRACK)
        screen.label(_CARDS.right - _MARGIN, track.y - 2, "--", 11, palette.PANEL_EDGE, RIGHT)


def _chance_rows(screen: Screen, figures: list[str], colours: list[int]) -> Box:
    """Draws the figures and an empty bar, which it returns."""
    rows = ("Win", 28, 20), ("Tie", 56, 13), ("Lose", 77, 13)
    for (name, top, size), figure, colour in zip(rows, figures, colours, strict=True):
        y = _CHANCES.y + top
        screen.label(_CHANCES.x + _MARGIN, y + size - 10, name, 10, palette.MUTED, LEFT)
        screen.label(_CHANCES.right - _MARGIN, y, figure, size, colour, RIGHT)
    track = Box(_CHANCES.x + _MARGIN, _CHANCES.y + 98, _CHANCES.width - 2 * _MARGIN, 7)
    _bar(screen, track, 1, palette.TRACK)
    return track


def _footnote(screen: Screen, *lines: str) -> None:
    for row, line in enumerate(lines):
        screen.text(_CHANCES.centre, _CHANCES.y + 112 + 16 * row, line, CENTRE)


def _chances(screen: Screen, advice: Advice) -> None:
    odds = advice.odds
    figures = [f"{chance:.2%}" for chance in (odds.win, odds.tie, odds.loss)]
    track = _chance_rows(screen, figures, [palette.MINT, palette.SKY, palette.WHITE])
    if odds.loss:
        _bar(screen, track, 1, palette.RED)
    _bar(screen, track, odds.win + odds.tie, palette.SKY)
    _bar(screen, track, odds.win, palette.MINT)
    _footnote(screen, f"{odds.games:,}", "games a move")


def _chances_pending(screen: Screen, scene: Scene) -> None:
    track = _chance_rows(screen, ["--"] * 3, [palette.PANEL_EDGE] * 3)
    if scene.stage == Stage.THINKING:
        _bar(screen, track, scene.progress, palette.GOLD)
        _footnote(screen, "Playing games", f"{scene.progress:.0%}")


def draw_rail(screen: Screen, scene: Scene) -> None:
    screen.text(WIDTH // 2, _HEADLINE_Y, scene.headline, CENTRE)
    remark = shorten(scene.complaint or _remark(scene), COLUMNS - 2, placeholder="...")
    if scene.complaint:
        width = (len(remark) + 2) * CELL + 4
        screen.box(Box((WIDTH - width) // 2, _REMARK_Y - 3, width, 13), palette.RED, 4)
    screen.text(WIDTH // 2, _REMARK_Y, remark, CENTRE)
    for button in buttons(scene):
        _draw_button(screen, button)


def _remark(scene: Scene) -> str:
    if scene.advice:
        return f"{words.verdict(scene.advice)} EV is the mean gain per $1 bet."
    if scene.stage == Stage.BET:
        how = "Click chips and then Bet, or type" if scene.has_mouse else "Type"
        return f"{how} an amount and press Enter."
    return "The engine failed, but the round goes on." if scene.failure else ""


def _draw_button(screen: Screen, button: Button) -> None:
    box, middle = button.box, button.box.y + button.box.height // 2
    if button.is_chip:
        draw_chip(screen, box.centre, middle, box.width // 2, button.colour)
        screen.label(box.centre, middle - 5, button.label, 10, palette.WHITE)
        return
    live = button.answer is not None or button.draft is not None
    colour = blend(button.colour, palette.INK, 3) if live else palette.RAIL_LIGHT
    if button.tag:
        screen.frame(box, palette.GOLD, colour, 8, 2)
        tag = Box(box.right - 46, box.y, 46, 16)
        screen.box(tag, palette.GOLD, 6)
        screen.label(tag.centre, tag.y + 4, button.tag, 8, palette.INK)
    else:
        screen.frame(box, blend(colour, palette.WHITE, 3), colour, 8)
    y = box.y + 8 if button.caption else middle - 7
    screen.label(box.centre, y, button.label, 13, palette.WHITE if live else palette.SLATE)
    screen.text(box.centre, box.y + 28, button.caption, CENTRE)

"""Where the screen is shown: the VGA output, a window and PNG files. The last two need pygame."""

import io
import os
import re
import struct
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ....model.engine.bus import WordBus
from ....model.errors import InputError
from ....model.support.outputs import make_folder, write_file, writing
from ...buses.board import CHARACTERS, PIXELS, VideoBuffer
from ..view.canvas import RGB_MASKS
from ..view.scene import BACKSPACE, ENTER, Click, Gesture
from ..view.screen import COLUMNS, HEIGHT, WIDTH, Screen
from ..words import GameOver

if TYPE_CHECKING:
    from pygame import Rect, Surface

# SDL settles for one of these when it finds no display.
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")


class Vga:
    """The board's VGA output. Writes both buffers whole once, then only the words that change."""

    def __init__(self, bus: WordBus) -> None:
        self._bus = bus
        self._rows: dict[int, tuple[int, ...]] = {}  # as last written, by address

    def show(self, screen: Screen) -> None:
        self._push(PIXELS, screen.pixels.tobytes(), PIXELS.row_bytes)
        self._push(CHARACTERS, bytes(screen.characters), COLUMNS)

    def _push(self, buffer: VideoBuffer, data: bytes, visible_bytes: int) -> None:
        row = struct.Struct(f"<{visible_bytes // 4}I")
        for offset in range(0, len(data), buffer.row_bytes):
            address = buffer.base + offset
            words, old = row.unpack_from(data, offset), self._rows.get(address)
            if words != old:
                for index, word in enumerate(words):
                    if old is None or word != old[index]:
                        self._bus.write(address + 4 * index, word)
                self._rows[address] = words


def load_pygame() -> None:
    """Import it without its greeting. Raises `ImportError`."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame  # noqa: F401


def surface_of(screen: Screen) -> "Surface":
    import pygame

    rgb565 = pygame.Surface((WIDTH, HEIGHT), 0, 16, (*RGB_MASKS, 0))
    rgb565.get_buffer().write(screen.picture().tobytes())
    surface = pygame.Surface((WIDTH, HEIGHT), 0, 24)
    surface.blit(rgb565, (0, 0))
    return surface


class NoDisplay(Exception):
    """The message says why there can be no window."""


class Window:
    """Shows the two buffers and nothing else, and reports keys and clicks."""

    def __init__(self) -> None:
        try:
            load_pygame()
        except ImportError:
            raise NoDisplay("pygame-ce is not installed") from None
        import pygame

        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in _INVISIBLE_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
                raise pygame.error("none was found")
            width, height = pygame.display.get_desktop_sizes()[0]
            scale = max(1, int(0.9 * min(width / WIDTH, height / HEIGHT)))
            pygame.display.set_caption("holecard")
            pygame.display.set_mode((WIDTH * scale, HEIGHT * scale), pygame.RESIZABLE)
        except pygame.error as error:
            self.close()
            raise NoDisplay(str(error)) from None
        self._picture = surface_of(Screen())

    def show(self, screen: Screen) -> None:
        self._picture = surface_of(screen)
        self._repaint()

    def gestures(self) -> list[Gesture]:
        """All since the last call. Raises `GameOver` once the window is closed."""
        import pygame

        special = {pygame.K_RETURN: ENTER, pygame.K_KP_ENTER: ENTER, pygame.K_BACKSPACE: BACKSPACE}
        gestures: list[Gesture] = []
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                raise GameOver("The window was closed.")
            if event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
                self._repaint()
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                view, (x, y) = self._view(), event.pos
                x, y = (x - view.x) * WIDTH // view.width, (y - view.y) * HEIGHT // view.height
                gestures.append(Click(x, y))
            elif event.type == pygame.KEYDOWN:
                if event.key in special:
                    gestures.append(special[event.key])
                elif event.unicode == "\x03":  # Ctrl-C, which a window gets as a key
                    raise KeyboardInterrupt
                elif event.unicode and event.unicode.isprintable():
                    gestures.append(event.unicode)
        return gestures

    def close(self) -> None:
        import pygame

        pygame.display.quit()

    def _view(self) -> "Rect":
        """The largest part of the window that has the screen's shape."""
        import pygame

        window = pygame.Rect((0, 0), pygame.display.get_window_size())
        view = pygame.Rect(0, 0, WIDTH, HEIGHT).fit(window)
        view.size = max(1, view.width), max(1, view.height)
        return view

    def _repaint(self) -> None:
        import pygame

        view, window = self._view(), pygame.display.get_surface()
        assert window
        # Whole multiples stay crisp. Other sizes would give letters uneven strokes.
        scale = pygame.transform.smoothscale if view.width % WIDTH else pygame.transform.scale
        window.fill("black")
        window.blit(scale(self._picture, view.size), view)
        pygame.display.flip()


class Screenshots:
    """Numbers go on from those in the folder, so no picture is overwritten. Raises `InputError`."""

    def __init__(self, folder: Path) -> None:
        try:
            load_pygame()
        except ImportError:
            raise InputError("screenshots need pygame-ce, which is not installed") from None
        make_folder(folder)
        self._folder = folder

    def save(self, screen: Screen, name: str) -> None:
        import pygame

        png = io.BytesIO()
        pygame.image.save(surface_of(screen), png, "png")
        with writing(self._folder):
            path = self._claim(name)
        try:
            write_file(path, png.getvalue())
        except BaseException:
            path.unlink(missing_ok=True)
            raise

    def _claim(self, name: str) -> Path:
        """Make the next file, empty. Another game may be taking numbers at the same time."""
        while True:
            taken = (re.match(r"([0-9]+)-.*\.png$", path.name) for path in self._folder.iterdir())
            number = 1 + max((int(match[1]) for match in taken if match), default=0)
            path = self._folder / f"{number:04}-{name}.png"
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                return path

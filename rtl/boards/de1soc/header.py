"""The register map as a C header."""

from ....model.hand import registers as reg
from ....model.rules import Action
from .target import Target


def header(target: Target) -> str:
    sections = {
        "Each agent's physical address and its 32-bit words.": [
            line
            for region in reg.MAP.regions
            for line in (
                _define(f"{region.name}_base", f"0x{target.address(region):08X}u"),
                _define(f"{region.name}_words", region.words),
            )
        ],
        "The registers, in bytes from HOLECARD_PIO_BASE.": [
            _define(f"reg_{each.name}", f"0x{each.offset:03X}", each.meaning.replace("`", ""))
            for each in reg.MAP.registers
        ],
        "What the registers that can be written hold after a reset.": [
            _define(f"reset_{each.name}", each.reset) for each in reg.MAP.registers if each.writable
        ],
        "Values and limits.": [
            _define("magic", f"0x{reg.MAGIC:08X}u", "in the identity register"),
            _define("map_version", reg.MAP_VERSION, "in the version register"),
            _define("ace", reg.ACE_WORD, "as a card word and as the upcard"),
            _define("seeds_per_block", target.geometry.seed_words // target.geometry.blocks),
            _define("max_games_per_lane", reg.MAX_GAMES_PER_LANE),
            _define("original_card_words", reg.ORIGINAL_CARD_WORDS, "leave no card past these"),
        ],
        "Values of first_move.": [_define(f"move_{move.name}", int(move)) for move in Action],
        "Values of error.": [
            _define(f"error_{code.name}", int(code), reg.ERROR_MEANINGS.get(code, ""))
            for code in reg.ErrorCode
        ],
    }
    body = "".join(f"/* {title} */\n{''.join(lines)}\n" for title, lines in sections.items())
    return f"#ifndef HOLECARD_H\n#define HOLECARD_H\n\n{body}#endif\n"


def _define(name: str, value: object, comment: str = "") -> str:
    return f"#define HOLECARD_{name.upper():26} {value}{f' /* {comment} */' * bool(comment)}\n"

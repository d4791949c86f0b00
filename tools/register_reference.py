"""Print docs/registers.md from the register map."""

from collections.abc import Iterable

from holecard.model.hand import registers as reg

PAGE = f"""\
# Registers

<!-- Generated from model/hand/registers.py by `make docs`. -->

The engine has three Avalon-MM agents. All are 32 bits wide, with word addresses, byte enables
and a read latency of one clock. Unmapped words read as 0 and ignore writes. Reads have no side
effects, and every write is safe to repeat.

| Agent | ARM address | Words | Content |
|---|---|---|---|
| `pio` | 0x{reg.PIO.base:08X} | {reg.PIO.words} | The registers below |
| `cards` | 0x{reg.CARDS.base:08X} | {reg.CARDS.words} | One card a word, in any order: 2 to 10, \
{reg.ACE_WORD} for an ace, 0 for none |
| `seeds` | 0x{reg.SEEDS.base:08X} | {reg.SEEDS.words:,} | Four words a block; any values will do |

`holecard verilog --base OFFSET` moves `pio` up by that offset, and writes the whole map as a C
header, `holecard.h`: see [The DE1-SoC, behind its ARM](de1-soc-arm.md). A serial board keeps these
addresses, and adds [a check register](serial.md#the-check-register).

Both SRAMs are zero at power-up and keep their contents through a reset.

## One run

1. Write 0 to `init_done`.
2. Write the cards, the seeds and the settings.
3. Write 1 to `init_done`.
4. Poll `finish_simuls` until it is 1.
5. Read `error`, and the counters if it is 0.

A run uses the settings and the SRAMs as they were at step 3. A register written later belongs
to the next run. An SRAM holds `waitrequest` until the run has read it: about {reg.CARDS.words} \
clocks for
the cards, and 20 a block for the seeds.

Losses are `games_played` less wins, ties and dealer blackjacks. A game that ends in a dealer
blackjack counts no first card.

## The map

Offsets below 0x200 are those of the original host program (Shankar, He and Pillai, Cornell
ECE 5760, 2024), and the reset values of the others keep its protocol. That program never clears
the cards past word {reg.ORIGINAL_CARD_WORDS - 1} and knows no new register, so the driver \
restores both after each query.

| Offset | Name | Access | Bits | Reset | Meaning |
|---|---|---|---|---|---|
{{registers}}

## Error codes

A run with an error finishes without playing. Where several apply, `error` holds the lowest.

| Code | Name | Cause |
|---|---|---|
{{errors}}
"""


def _rows(rows: Iterable[Iterable[object]]) -> str:
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in rows)


def page() -> str:
    registers = (
        (
            f"0x{register.offset:03X}",
            f"`{register.name}`",
            "read, write" if register.writable else "read",
            register.bits,
            "-" if register in reg.MAP.constants else register.reset,
            register.meaning,
        )
        for register in reg.MAP.registers
    )
    errors = ((int(code), f"`{code.name}`", cause) for code, cause in reg.ERROR_MEANINGS.items())
    return PAGE.format(registers=_rows(registers), errors=_rows(errors))


if __name__ == "__main__":
    print(page(), end="")

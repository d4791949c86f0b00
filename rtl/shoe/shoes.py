"""A lane's eight shoes, shuffled as they are dealt."""

from amaranth import Cat, Module, Mux
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.shoe.geometry import PICK_BITS, SHOES_A_LANE
from ..common.memories import block_ram
from ..common.wires import delayed, named
from .layouts import CHORE, PLACE, RANK, TURN, Task, later


class Shoes(wiring.Component):
    """Each clock, one step of Fisher and Yates's shuffle: the reference's `_Shuffle.turn`.

    A swap is two reads and two writes, and a block RAM makes one of each in a clock. So there are
    two, for the even shoes and the odd ones, and each spends two clocks on a swap:

    Stage  1: read the last card  2: read the picked one  3, 4: write each where the other was

    chore   `PREPARE` puts a card in two shoes, by the low bits of its address. No turn may deal.
    pick_1  Random bits.
    card_4  The card that was dealt.
    """

    turn: In(TURN)
    chore: In(CHORE)
    pick_1: In(PICK_BITS)
    card_4: Out(RANK)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        turn, chore = self.turn, self.chore
        picked_2 = delayed(m, "picked_2", (self.pick_1 * turn.left_1)[PICK_BITS:])
        picked_3 = delayed(m, "picked_3", picked_2)
        slot_2 = delayed(m, "slot_2", turn.slot_1)
        slot_3 = delayed(m, "slot_3", slot_2)
        dealing_2 = delayed(m, "dealing_2", turn.dealing_1)
        dealing_3 = delayed(m, "dealing_3", dealing_2)

        # Filling borrows the write of stage 4, in both memories at once.
        fill = named(m, "fill", chore.task == Task.PREPARE)
        last_3 = later(m, "last", turn.last_1, 1, 3)
        last_4 = delayed(m, "last_4", Mux(fill, chore.address[2:], last_3))
        takes_picked = delayed(m, "takes_picked", Mux(dealing_2, 1 << slot_2[0], 0))

        cards = []
        for odd, reading, writing in (
            (0, turn.slot_1, (slot_2, dealing_2)),
            (1, slot_2, (slot_3, dealing_3)),
        ):
            m.submodules[f"bank{odd}"] = bank = block_ram(
                platform, RANK, SHOES_A_LANE // 2 << PLACE
            )
            read = bank.read_port()
            write = bank.write_port()
            slot, dealing = writing
            shoe = delayed(m, f"bank{odd}_shoe", Mux(fill, chore.address[:2], slot[1:]))
            cards.append(delayed(m, f"bank{odd}_card", Mux(fill, chore.word[:RANK], read.data)))
            m.d.comb += [
                read.addr.eq(Cat(Mux(turn.slot_1[0] == odd, turn.last_1, picked_2), reading[1:])),
                write.addr.eq(Cat(Mux(takes_picked[odd], picked_3, last_4), shoe)),
                write.data.eq(cards[odd]),
                write.en.eq(delayed(m, f"bank{odd}_writes", fill | dealing)),
            ]
        m.d.comb += self.card_4.eq(Mux(slot_3[0], cards[0], cards[1]))
        return m

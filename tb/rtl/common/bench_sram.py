"""Driven by cocotb-bus's Avalon host, which this project did not write."""

import random

import cocotb
from cocotb_bus.drivers.avalon import AvalonMaster

from tb.harness.bus import bench_test, start, tick
from tb.harness.runner import request

WORDS = request()["words"]
LAST_ADDRESS = (1 << WORDS.bit_length()) - 1


async def idle_host(dut):
    await start(dut, reader_borrow=0, reader_address=0, bus_address=0, bus_read=0, bus_write=0)
    return AvalonMaster(dut, "bus", dut.clk)


@bench_test
async def starts_at_zero_and_ends_where_it_should(dut):
    host = await idle_host(dut)
    words = {
        word: random.getrandbits(32)
        for word in (0, 1, LAST_ADDRESS // 2, LAST_ADDRESS // 2 + 1, WORDS - 1)
    }
    assert [int(await host.read(word)) for word in words] == [0] * len(words)
    for word, value in {**words, WORDS: 7, LAST_ADDRESS: 7}.items():
        await host.write(word, value)
    assert {word: int(await host.read(word)) for word in words} == words
    assert [int(await host.read(word)) for word in (WORDS, LAST_ADDRESS)] == [0, 0]


@bench_test
async def writes_only_enabled_bytes(dut):
    host = await idle_host(dut)
    for byte in range(4):
        await host.write(5, 0x11223344)
        await tick(dut)
        dut.bus_address.value, dut.bus_writedata.value = 5, 0xFFFFFFFF
        dut.bus_byteenable.value, dut.bus_write.value = 1 << byte, 1
        await tick(dut)
        dut.bus_write.value = 0
        assert int(await host.read(5)) == 0x11223344 | 0xFF << 8 * byte


@bench_test
async def makes_the_host_wait_while_borrowed(dut):
    host = await idle_host(dut)
    await host.write(2, 111)
    await tick(dut)
    dut.reader_borrow.value, dut.reader_address.value = 1, 2
    write = cocotb.start_soon(host.write(2, 222))
    for _ in range(10):
        await tick(dut)
        assert (int(dut.reader_word.value), write.done()) == (111, False)
    dut.reader_borrow.value = 0
    await write
    assert int(await host.read(2)) == 222

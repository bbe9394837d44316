import pytest

from pyharness.assembler.listings import listing
from tests.assembler.masm.programs import PROGRAMS, lines, small
from tests.assembler.test_files import WAYS_TO_SAVE


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_what_it_should(start, name):
    source, printed = PROGRAMS[name]
    pc = start(source)
    assert (pc.output, pc.exit_code) == (printed, 0)


@pytest.mark.parametrize(
    "name",
    [
        "full segments, and the overrides that ASSUME implies",
        "far procedures, and a return to the PSP",
        "the start-up code puts the stack in DGROUP",
        "a large model calls far",
        "emu8086's template",
    ],
)
def test_an_exe_runs_the_same_in_dosbox(build, dosbox, name):
    source, printed = PROGRAMS[name]
    program = build(lines(source))
    assert program.is_exe
    last = dosbox(program.image, free_clock=True)[-1]
    assert (str(last.screen), last.exit_code) == (printed, 0)


@pytest.mark.parametrize(
    "name", ["a .COM", "a tiny model with its data first", "emu8086 with ORG and a model"]
)
def test_a_source_that_calls_for_a_com_gets_one(build, name):
    assert not build(lines(PROGRAMS[name][0])).is_exe


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_source_builds_the_same_however_it_was_saved(build, way):
    source = lines(small("inc total ; início\n", "total dw 5"))
    assert build(WAYS_TO_SAVE[way](source)).image == build(source).image


def test_symbols_calls_and_lines_work_across_segments(start, build):
    source = PROGRAMS["far procedures, and a return to the PSP"][0].replace(
        "call away", "mov ah, 0 | int 16h"
    )
    pc = start(source)
    assert pc.call("AWAY").dl == ord("f")
    assert pc.read_word("pointer") == 0
    assert "call word ptr" not in listing(build(lines(source)))
    assert "retf" in listing(build(lines(source)))


def test_a_label_in_a_procedure_is_found_by_its_own_name(build):
    program = build(lines(small("again: nop")))
    assert program.spelling("AGAIN") == "main.again"


def test_data(build):
    source = (
        "org 100h | dw 'ab', 2 dup (1, ?) | dd 1.5 | .radix 16 | db 1B, 10t | even | db 7 | end"
    )
    image = build(lines(source), syntax="masm").image
    assert image.hex(" ") == "62 61 01 00 00 00 01 00 00 00 00 00 c0 3f 1b 0a 07"


LIBRARY = """.model small | public double, calls | .data | calls db '0' | .code
double proc | add ax, ax | inc calls | again: ret | double endp | end"""
CLIENT = small(
    "mov ax, 19h | call double | show al | again: show calls",
    before="extrn double:near, calls:byte",
)


def test_modules_are_joined_by_public_and_extrn(start, save):
    save(lines(LIBRARY), "far/away/library.asm")
    assert start(CLIENT, link=["far/away/library.asm"]).output == "21"


def test_the_first_module_says_where_the_program_starts(build, save):
    save(lines(LIBRARY), "library.asm")
    plain = build(lines(CLIENT), link=["library.asm"])
    save(lines(LIBRARY + " double"), "library.asm")
    program = build(lines(CLIENT), link=["library.asm"])
    assert program.image == plain.image and "an earlier module says" in program.warnings[0]


def test_the_only_neighbour_that_has_a_name_is_linked_with_a_warning(build, save, refusal):
    assert "'double' is EXTRN, and no module makes it PUBLIC" in refusal(lines(CLIENT))
    save(lines(LIBRARY), "library.asm")
    [warning] = build(lines(CLIENT)).warnings
    assert "--link library.asm" in warning
    save(lines(LIBRARY), "rival.asm")
    assert "--link" in refusal(lines(CLIENT))


def test_an_include_is_found_without_its_dos_path(start, save):
    save("letter equ 'i'\n", "defs.inc")
    assert start(small("show letter", before=r"include C:\MASM\DEFS.INC")).output == "i"


def test_defines_reach_a_masm_program(start):
    assert start(small("show letter"), defines={"LETTER": 65}).output == "A"

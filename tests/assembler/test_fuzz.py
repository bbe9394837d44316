"""Whatever the source, the outcome is a program or an AssemblyError."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pyharness.assembler.listings import listing
from pyharness.values.errors import AssemblyError
from tests.assembler import test_directives, test_preprocessor

WORDS = """mov add shl jmp jz loop call ret push lea int in rep es ax al cl bx si bp byte word far
    short strict a b .c a: b: $ $$ 0 1 -1 300 70000 0x 1.5 'a' "" ` ' , , : [ ] ( ) { } + - * / % <<
    ? ! = db dw dq dup resb times equ org section .bss align absolute struc endstruc istruc at iend
    incbin %define %assign %macro %endmacro %rep %endrep %exitrep %rotate %if %ifidn %else %endif
    %include %strlen %1 %0 %-1 %%a %+ ; \\ é"""
SAMPLES = [*test_directives.SOURCES.values(), *test_preprocessor.SOURCES.values()]

word = st.sampled_from(WORDS.split())
word_salad = st.lists(st.lists(word, max_size=6).map(" ".join), max_size=6).map("\n".join)


@st.composite
def damaged_sample(draw):
    source = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(source)))
    return (
        source[:start]
        + draw(word | st.text(max_size=2))
        + source[start + draw(st.integers(0, 6)) :]
    )


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=1000,
    suppress_health_check=list(HealthCheck),
)
@given(word_salad | damaged_sample() | st.binary(max_size=40))
def test_no_source_ends_in_a_traceback(build, source):
    try:
        program = build(source)
    except AssemblyError as error:
        assert str(error).startswith("main.asm:")
        assert "Keystone" not in str(error)
    else:
        assert sum(line.size for line in program.lines) <= len(program.image)
        assert listing(program).count("\n") >= len(program.lines)

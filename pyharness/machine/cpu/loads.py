"""Fast loads. While any hook on stores exists, Unicorn translates each load into a slow call.

It looks only as it translates, so for that long its list of those hooks is made to look empty.
Stores reach the hooks all the same: in real mode any page may hold code, so they are never fast.
The list is private, so the trick is tried out first, and done without if it fails.
"""

from ctypes import c_size_t

from pyharness.machine.cpu.engine import FETCH, STORE, TRANSLATED, Engine

# mov cx, 3; again: mov [8000h], al; mov [8001h], al; loop again. Only the second store is hooked.
_STORE_THRICE = bytes.fromhex("B90300 A20080 A20180 E2F8 F4")
_HOOKED = range(0x8001, 0x8002)


class StoreHooks:
    """With no address, it hides nothing."""

    def __init__(self, address: int | None = None) -> None:
        self._head = c_size_t.from_address(address) if address else c_size_t()
        self._hidden = 0

    def hide(self) -> None:
        """No such hook may be added or removed, and no guest code run, until `show`."""
        if head := self._head.value:
            self._hidden, self._head.value = head, 0

    def show(self) -> None:
        if self._hidden:
            self._head.value, self._hidden = self._hidden, 0


def find_store_hooks(engine: Engine) -> StoreHooks:
    """For an engine that has no such hook yet, and whose registers and memory are all 0."""
    stores: list[object] = []
    before = engine.structure()
    added = [engine.hook(STORE, lambda *store: stores.append(store), _HOOKED)]
    hooks = StoreHooks(_new_list(engine, before))

    def translating(*_arguments: int) -> bool:
        hooks.hide()
        return True

    added += [engine.hook(FETCH, translating), engine.hook(TRANSLATED, lambda _: hooks.show())]
    engine.run_unchecked(_STORE_THRICE, 10)
    hooks.show()
    for hook in added:
        engine.unhook(hook)
    engine.reset()
    return hooks if len(stores) == 3 else StoreHooks()


def _new_list(engine: Engine, before: bytes) -> int | None:
    """Where a list has gained its first item: its head and its tail were 0, and are now alike."""
    old, new = memoryview(before).cast("P"), memoryview(engine.structure()).cast("P")
    changed = [at for at, word in enumerate(new) if word and not old[at]]
    heads = [at for at in changed if at + 1 in changed and new[at] == new[at + 1]]
    return engine.address + heads[0] * new.itemsize if len(heads) == 1 else None

"""Two people who play by cable from what their screens show."""

from tests.game.player import LEFT, Player, digits


def caller(args):
    return Player(args=f"/R /C:1 {args}", start=False)


def take_turn(player, targets=()):
    if player.exit_code is not None or not player.screen.cursor:
        return
    if player.message.startswith("Posicione"):
        player.press("a")
    elif player.message.startswith("SUA VEZ!") and not player.field:
        unshot = player.cells(LEFT, "■")
        player.press(digits(next(cell for cell in [*targets, *unshot] if cell in unshot)))


def play_out(wire, until=lambda player: player.is_over):
    """The first end knows where the other's ships are, so that the match is short."""
    players = [end for end in wire.ends if isinstance(end, Player)]

    def has_ended():
        rival = players[-1].read("first_side", 100)
        targets = [divmod(cell, 10) for cell in range(100) if rival[cell] & 0x0F]
        for player in players:
            take_turn(player, targets if player is players[0] else ())
        return all(map(until, players))

    wire.run_until(has_ended, seconds=300)
    wire.advance(0.1)  # a tick may have ended with the screen half drawn

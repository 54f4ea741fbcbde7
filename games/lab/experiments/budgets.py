"""How many games `balance`, `rank` and `worth` play by default."""


def usual_games(has_variants: bool) -> int:
    """About a minute of a big game on two cores. Bots that weigh a variant's effects are several times slower."""
    return 400 if has_variants else 800

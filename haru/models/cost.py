"""What a turn cost, where whoever started Haru has set prices."""

from haru.settings import Settings


def cost(settings: Settings, tokens: tuple[int, int] | None) -> float | None:
    """Dollars for `Trace.tokens`. None unless both prices are set and the model counted its tokens."""
    if tokens is None or settings.price_input is None or settings.price_output is None:
        return None
    sent, received = tokens
    return (sent * settings.price_input + received * settings.price_output) / 1_000_000

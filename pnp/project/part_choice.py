"""Which of the parts that were asked for a kit gets, where that depends on its other parts and games."""

from pnp.sources.parts import Part


def parts_that_belong(parts: list[Part], games: tuple[str, ...]) -> list[Part]:
    """Applies the templates' keys `alone` and `goes_with`."""
    is_one_game = len(set(games)) == 1
    parts = [part for part in parts if is_one_game or not part.template.alone]

    def has_its_partner(part: Part) -> bool:
        partners = [other for other in parts if other.name == part.template.goes_with]
        return not partners or any(other.game in (None, part.game) for other in partners)

    return [part for part in parts if has_its_partner(part)]

"""Which of the user's settings or files an error points to, when it comes up only as the pages are drawn."""

from pnp.errors import Kind, PnpError
from pnp.inputs.paths import BUILT_IN
from pnp.project.plan import Plan
from pnp.text.missing import MissingGlyph

# The settings that make more work, and those that change the page; the likeliest cause first.
_MORE_WORK = ("copies", "players", "lang")
_THE_PAGE = ("paper", "printer.margin", "theme", "booklet")


def blamed(error: PnpError, plan: Plan, lang: str) -> PnpError:
    """The shipped parts work under the default settings, so a fault in one points to what was changed."""
    problem = error.problem
    settings = plan.settings
    if isinstance(error, MissingGlyph):
        from pnp.project.origins import origin

        return origin(error.character, plan, lang).error(problem.cause, problem.fix, Kind.NO_FONT)
    if not problem.file.startswith(BUILT_IN):
        return error
    if problem.kind is Kind.OVER_LIMIT:
        key = next((key for key in _MORE_WORK if key in settings.given), "paper")
        return settings.source(key).error(problem.cause, problem.fix, problem.kind)
    changed = [key for key in _THE_PAGE if key in settings.given]
    if problem.kind is Kind.DOES_NOT_FIT and changed:
        cause = f"in the {problem.file}, {problem.cause}"
        return settings.source(changed[0]).error(cause, problem.fix, problem.kind)
    return error

"""The credits that licences ask for, in a kit that has no page to hold them."""

from pnp.checks.pipeline import Review


def note_credits(review: Review) -> None:
    for credit in review.components.studio.credits:
        message = "the emoji may be used in a game that is sold, if it credits them"
        review.report.add("emoji-credit", message, hint=f"wherever you share or sell the game, write: {credit}")

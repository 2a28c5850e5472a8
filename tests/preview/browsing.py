def saved(page):
    """Waits for the editor's changes that are on their way, and for any that those lead to."""
    turn = "session.inTurn(() => {})"
    page.evaluate(f"import('/edit/session.js').then((session) => {turn}.then(() => {turn}))")

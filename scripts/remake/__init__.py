"""Remakes the simulated figures and the pictures of the docs, from today's code and games.

    python -m scripts.remake [--only figures|pictures] [--check] [SUBJECT ...]

Every module here but `figures` and `pictures` is a subject, and has either or both of:

- `FIGURES`, which maps a name to a function that gives Markdown. That replaces what stands between
  `<!-- figures: NAME -->` and `<!-- end -->` in any page of the docs. The marks may stand inside a sentence or a cell.
- `PICTURES`, which maps the name of a file in docs/pictures to a function that gives its image.
"""

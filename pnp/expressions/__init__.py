"""The one Jinja2 sandbox, and what expressions see of a game."""

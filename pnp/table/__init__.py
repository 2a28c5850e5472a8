"""What a game's rules.py is written against."""

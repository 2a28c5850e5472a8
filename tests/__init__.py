"""A package, so that it comes before the `tests` package that emoji-data-python installs."""

"""Changes to the files of a game: each as small as can be, saved whole or not at all, and undone exactly."""

"""Playing many games, measuring them, and recording one."""

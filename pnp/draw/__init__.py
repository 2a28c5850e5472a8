"""What everything is drawn with: shapes, paints, text, fonts, icons and pictures."""

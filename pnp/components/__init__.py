"""Cards, boards, pieces, boxes and documents become faces."""

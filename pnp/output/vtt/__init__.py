"""VirtualTabletop: `widgets` makes the things on the table, `layout` places them, and `file` packs them."""

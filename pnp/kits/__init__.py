"""What is made from components: a home kit, an order, files for the screen; and the output folder."""

"""What the editor's canvas reads: a face's elements, the schema as controls, and what a game offers to choose from."""

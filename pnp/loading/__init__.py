"""A folder or a spreadsheet becomes a Game; every value keeps where it came from."""

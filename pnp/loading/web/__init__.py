"""Lists on the web. Only `fetch` holds network code, and it is imported only when an address is to be fetched."""

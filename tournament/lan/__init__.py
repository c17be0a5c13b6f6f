"""The server on the room's network: its addresses, its `.local` name and its certificates."""

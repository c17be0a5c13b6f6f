"""The Tournament Director's saves, which are `.tdt` files."""

"""A Django database backend. Django looks for its class in `base`."""

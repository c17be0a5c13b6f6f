"""All that reaches into Daphne, Twisted or the interpreter."""

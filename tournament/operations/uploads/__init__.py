"""A restore from the browser: the file is received and checked during play, and put in place across a restart."""

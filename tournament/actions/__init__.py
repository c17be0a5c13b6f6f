"""The commands, by subject. Subjects do not import one another."""

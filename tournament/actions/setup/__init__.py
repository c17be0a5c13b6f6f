"""Creating, configuring, starting and ending a tournament."""

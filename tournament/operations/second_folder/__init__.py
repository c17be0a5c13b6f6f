"""The copy in a second folder, such as a USB stick: a whole backup, and a small file of all that has changed since."""

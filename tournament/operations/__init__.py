"""Set-up, upgrades, backups and background work."""

"""Set-up, upgrades, backups and the work that can wait."""

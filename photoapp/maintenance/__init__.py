"""Looking after a library: upgrades, backups, check-ups."""

"""Files in and out: rosters, spreadsheets, the JSON export and backups. The core never imports this package."""

"""What an action says has happened, and all that follows from it: the audit log, live pages and mail."""

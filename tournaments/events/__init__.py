"""The events that actions emit, and all that follows from them: the audit log, live pages and mail."""

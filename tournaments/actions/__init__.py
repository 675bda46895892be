"""Every write. Each action locks, checks, writes, adds to the audit trail, and announces after commit."""

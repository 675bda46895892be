"""Every write. Each action locks, checks, writes and emits an event. Live pages are told after the commit."""

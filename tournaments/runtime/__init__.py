"""Thread pools, caches and background tasks, which know nothing of tournaments."""

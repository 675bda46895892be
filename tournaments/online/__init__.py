"""Playing in the browser. The core never imports this package."""

"""Recording and correcting results, and what is computed from them."""

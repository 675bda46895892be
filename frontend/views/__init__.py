"""The pages. Views check input, call an action or a query, and render."""

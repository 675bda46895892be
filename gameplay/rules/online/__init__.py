"""The rules of online play. They only decide which reveal, grab or choice is logged. Times are in milliseconds."""

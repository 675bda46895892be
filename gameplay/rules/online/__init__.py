"""Playing over a network: this only decides which reveal, grab or choice is logged. Times are in milliseconds."""

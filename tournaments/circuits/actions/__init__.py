"""Every write to a circuit. Each takes the lock of the circuit's own league."""

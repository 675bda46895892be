"""Every read of a circuit. They give only what a member league shows to anybody."""

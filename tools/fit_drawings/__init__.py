"""Training the network that names drawings, on generated ones alone."""

"""From sources, folders and ZIPs to samples, and the names that they come with."""

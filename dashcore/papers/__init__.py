"""Each paper's experiment, run again and set beside its published figures."""

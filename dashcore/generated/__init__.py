"""Generated samples. Every generator takes its randomness as an argument, so that it can be repeated."""

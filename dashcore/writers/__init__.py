"""Who wrote this? Enrolled writers, and the distances from a questioned sample to theirs."""

"""What is kept on disk: galleries, sets, models and curves."""

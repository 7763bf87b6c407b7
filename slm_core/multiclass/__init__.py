"""Many classes from any binary classifier."""

"""What `compare`, `sweep`, `rank`, `balance` and `worth` share: sides that are played on the same seeds."""

"""From a sample's tasks to its record: plan what to count, count it, and store it."""

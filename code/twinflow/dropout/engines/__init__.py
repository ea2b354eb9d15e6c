"""One adapter per engine. Each yields the tasks of a run."""

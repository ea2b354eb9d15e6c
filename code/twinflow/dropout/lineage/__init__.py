"""Work out the samples of a run, and which of them each task belongs to."""

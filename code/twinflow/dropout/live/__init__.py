"""The logic behind workflows/track.nf and track.smk, for tracking inside a run."""

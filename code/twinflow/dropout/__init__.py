"""Find where a pipeline lost its samples."""

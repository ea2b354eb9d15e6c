"""The Python around the reads pipeline. BBTools does the analysis."""

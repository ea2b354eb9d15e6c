"""The course's exercises and their checks. The lessons themselves are data, in lesson-files/."""

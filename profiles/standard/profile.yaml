# This machine, which is also what you get without --profile.
executor: local

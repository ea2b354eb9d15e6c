"""What both engines settle before any work: parameters, inputs and the results to expect."""

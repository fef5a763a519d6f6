"""Each kind of element that a template can put in a box."""

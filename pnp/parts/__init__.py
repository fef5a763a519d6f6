"""What is on each part of the kit, drawn from its template and the engine."""

"""What every front end shares: puzzles as work items, worker processes, and JSON records."""

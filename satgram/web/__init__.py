"""The studio: routes, and static files that need no build step."""

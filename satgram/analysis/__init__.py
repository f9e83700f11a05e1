"""The questions that people ask about a puzzle."""

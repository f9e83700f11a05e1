"""Drawing: `terminal` makes text, and `document` makes SVG, PNG and PDF."""

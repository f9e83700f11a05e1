"""Measures satgram beside its peers. Run it through scripts/bench and scripts/typos."""

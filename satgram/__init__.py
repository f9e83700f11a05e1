"""A nonogram solver, checker and generator built on SAT. Only `__all__` is public."""

import lazy_loader

__version__ = "0.1.0"

# The names are listed in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

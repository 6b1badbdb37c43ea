"""How objects that lie below the drawing code show themselves in a notebook."""

from collections.abc import Callable
from typing import Any

# Returns an object's picture as a PNG. `gridstudio/__init__.py` installs it.
illustrator: Callable[[Any], bytes] | None = None

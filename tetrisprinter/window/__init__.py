"""Events, keys, panels, and work in the background."""

import tetrisprinter.show  # noqa: F401 - it sets SDL up, before pygame is first imported

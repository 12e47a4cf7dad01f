"""Everything that is seen or heard. The only user of pygame and av.

    Plan → History → Timeline → Scene → Renderer → window or video
                         └────→ Cue ──→ sounds ──→ speaker or video

A scene is a pure function of a plan and a time, so the window, seeking and the video agree.
"""

import os
import warnings

# Both must be in place before pygame is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
warnings.filterwarnings("ignore", message=".*pkg_resources")

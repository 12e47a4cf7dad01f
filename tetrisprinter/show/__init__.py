"""A plan → what is seen and heard.

    timeline  a plan and a time → a scene and a camera, and cues for sounds
    draw      a scene → pixels              audio   a timeline → samples
    video     pixels and samples → a file

Each imports only those above it.
A scene is a pure function of a plan and a time, so the window, seeking and the video agree.
"""

import os
import warnings

# These must be in place before pygame is first imported.
for _name, _value in {
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # Or Windows scales the window, and blurs it.
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",  # Full screen stays up beside another monitor.
    "SDL_IME_SHOW_UI": "1",  # An input method shows its list of candidates.
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_VIDEO_X11_WMCLASS": "tetrisprinter",
}.items():
    os.environ.setdefault(_name, _value)
warnings.filterwarnings("ignore", message=".*pkg_resources")

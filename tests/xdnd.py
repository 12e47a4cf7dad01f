"""The dragging side of X11's drag-and-drop protocol, as much of it as a drop needs."""

import select
import time

from Xlib import X
from Xlib.display import Display
from Xlib.error import XError
from Xlib.protocol import event

_VERSION = 5
_SECONDS = 30


class DragSource:
    def __init__(self, display_name):
        self._display = Display(display_name)
        self._atom = self._display.intern_atom
        self._root = self._display.screen().root
        self._window = self._root.create_window(-9, -9, 1, 1, 0, 0, X.InputOnly)

    def close(self):
        self._display.close()

    def titled_window(self, words):
        """Wait until a visible window has `words` in its title."""
        deadline = time.monotonic() + _SECONDS
        while time.monotonic() < deadline:
            for window in self._root.query_tree().children:
                if words in self._title(window):
                    return window
            time.sleep(0.03)
        raise TimeoutError(f"no window is called {words!r}")

    def drop(self, uris, target):
        """Offer `uris` to a window, let go, and serve them until the window has finished."""
        offer, payload = self._atom("text/uri-list"), "".join(f"{uri}\r\n" for uri in uris)
        self._window.set_selection_owner(self._atom("XdndSelection"), X.CurrentTime)
        box = target.get_geometry()
        pointer = (box.x + 9) << 16 | (box.y + 9)
        self._tell(target, "XdndEnter", _VERSION << 24, offer, 0, 0)
        self._tell(target, "XdndPosition", 0, pointer, X.CurrentTime, self._atom("XdndActionCopy"))
        for message in self._events():
            if message.type == X.SelectionRequest:
                self._serve(message, payload.encode())
            elif message.type != X.ClientMessage:
                continue
            elif message.client_type == self._atom("XdndStatus"):
                assert message.data[1][1] & 1, "the window takes no drop"
                self._tell(target, "XdndDrop", 0, X.CurrentTime, 0, 0)
            elif message.client_type == self._atom("XdndFinished"):
                return

    def _title(self, window):
        try:
            if window.get_attributes().map_state == X.IsViewable:
                name = window.get_full_property(self._atom("_NET_WM_NAME"), X.AnyPropertyType)
                return name.value.decode(errors="replace") if name else ""
        except XError:  # SDL makes and destroys trial windows as it starts.
            pass
        return ""

    def _tell(self, target, kind, *words):
        data = (32, [self._window.id, *words])
        target.send_event(
            event.ClientMessage(window=target, client_type=self._atom(kind), data=data)
        )

    def _serve(self, request, payload):
        request.requestor.change_property(request.property, request.target, 8, payload)
        request.requestor.send_event(
            event.SelectionNotify(
                time=request.time,
                requestor=request.requestor,
                selection=request.selection,
                target=request.target,
                property=request.property,
            )
        )

    def _events(self):
        while True:
            self._display.flush()
            if self._display.pending_events():
                yield self._display.next_event()
            elif not select.select([self._display], [], [], _SECONDS)[0]:
                raise TimeoutError("the window does not answer")

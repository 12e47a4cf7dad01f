"""A timeline → samples, and the speaker that plays them.

tune ──→ score ──→ band ──┐
            │ chords      ├──→ voices ──→ sounds (a video's track), or speaker
cues ────→ effects ───────┘
"""

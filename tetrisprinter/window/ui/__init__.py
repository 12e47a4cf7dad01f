"""The few widgets that every panel is built from, and the form that works them."""

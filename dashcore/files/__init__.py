"""From the bytes that users bring to shapes, ink and labelled sets."""

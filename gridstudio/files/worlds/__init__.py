"""World files and presets, and opening any world."""

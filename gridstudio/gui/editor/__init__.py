"""Drawing a world: the tools, their palette, and the panels and dialogs that edit it."""

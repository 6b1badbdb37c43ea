"""What surrounds the panes: commands, menus, status, help, theme and language."""

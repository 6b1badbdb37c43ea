"""Pictures as files: PNG, SVG, PDF, GIF and worksheets."""

"""Charts: `chart` is the data, which `screen` paints with Qt and `paper` with matplotlib."""

"""Fields, forms and the chart view, which every part of the window uses."""

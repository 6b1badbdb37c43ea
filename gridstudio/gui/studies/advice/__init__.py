"""The advice in the window: a link that shows at a stall, and the page that it opens."""

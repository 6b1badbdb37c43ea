"""The book's figures that are each worked out in a way of their own."""

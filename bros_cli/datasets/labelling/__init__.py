"""Tables of known values, and the words of a document that print them."""

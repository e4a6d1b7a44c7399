"""What a seat sees: the rendering that pages and the stream share."""

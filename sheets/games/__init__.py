"""Each game's sheet: what turns its stored characters into engine input, and its forms."""

//! Frames as text, SVG, PNG, asciicast and GIF.

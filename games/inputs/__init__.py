"""Reading what people type and save: decoding, checking, and files. It knows no game."""

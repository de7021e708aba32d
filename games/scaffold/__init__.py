"""`tabletop new-game`, which writes a small working game package from the files in `template`."""

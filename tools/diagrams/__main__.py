from . import DIAGRAMS, FOLDER

for name, draw in DIAGRAMS.items():
    (FOLDER / name).write_text(draw().svg(), encoding="utf-8")

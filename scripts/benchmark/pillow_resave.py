"""Opens each PNG below a folder and saves it with Pillow's defaults: the least that a script in Python does."""
import sys
from pathlib import Path

from PIL import Image

source, target = map(Path, sys.argv[1:])
for number, path in enumerate(source.rglob("*.png")):
    Image.open(path).save(target / f"{number}.png")

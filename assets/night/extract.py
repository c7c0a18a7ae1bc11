"""Writes the stars, the moon's face and the Milky Way into a folder. scripts/extract-night unpacks the sources and
runs this beside them; cmake/notices.txt.in credits them."""
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

OUT = Path(sys.argv[1])
TEXTURES = Path("usr/share/stellarium/textures")
FAINTEST = 6.0


def directions(longitude, latitude):
    longitude, latitude = np.radians(longitude), np.radians(latitude)
    return np.stack([np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)], -1)


def colour_indices(ascension, declination, magnitude):
    """Xplanet's copy of the catalogue has no colours, so they come from Takram's, whose positions cannot be used: it
    adds the minutes of a southern declination to the degrees. The same slip finds each star in it."""
    copy = np.fromfile("package/assets/stars.bin", [("place", "<i2", 3), ("magnitude", "u1"), ("colour", "u1", 3)])
    slipped = np.where(declination < 0, np.ceil(declination) + -declination % 1, declination)
    places, magnitudes = copy["place"] / 32767, copy["magnitude"] / 25.5 - 2
    found = []
    for place, true_place, brightness in zip(directions(ascension, slipped), directions(ascension, declination), magnitude):
        misses = np.minimum(abs(places - place).sum(1), abs(places - true_place).sum(1)) + 1e-3 * abs(magnitudes - brightness)
        assert misses.min() < 1e-3
        found.append(misses.argmin())
    red, _, blue = copy["colour"][found].T.astype(float)
    # Back to B-V, through Achernar, Vega, Procyon, Capella, Arcturus and Betelgeuse.
    return np.interp(np.log(red / blue), [-1.2, -1.009, -0.878, -0.517, -0.305, -0.13, 0.134],
                     [-0.35, -0.16, 0, 0.42, 0.8, 1.23, 1.85])


def write_stars():
    """Brightest first, in the layout that src/render/stars.c reads."""
    rows = np.loadtxt("usr/share/xplanet/stars/BSC", usecols=(0, 1, 2))
    rows = rows[np.argsort(rows[:, 2], kind="stable")]
    declination, hours, magnitude = rows[rows[:, 2] <= FAINTEST].T
    stars = np.zeros(len(hours), [("ascension", "<u2"), ("declination", "<u2"), ("magnitude", "u1"), ("index", "u1")])
    stars["ascension"] = np.rint(hours / 24 * 65536) % 65536
    stars["declination"] = np.rint((declination + 90) / 180 * 65535)
    stars["magnitude"] = np.rint((magnitude + 2) * 30)
    stars["index"] = np.rint((colour_indices(15 * hours, declination, magnitude) + 0.5) * 20)
    stars.tofile(OUT / "stars.bin")
    print(len(stars), "stars")


def write_moon():
    """Longitudes from 100 west to 100 east, which is all that libration ever shows."""
    whole = Image.open(TEXTURES / "moon_4k.jpg").convert("L")
    near_side = (whole.width * 80 / 360, 0, whole.width * 280 / 360, whole.height)
    whole.resize((512, 512), Image.LANCZOS, near_side).save(OUT / "moon.jpg", quality=45, optimize=True)


def write_milky_way():
    """Galactic latitudes from 50 north to 50 south, which takes in the Magellanic Clouds, with the centre in the middle
    and longitude rising to the right."""
    source = Image.open(TEXTURES / "milkyway.png").convert("RGB")
    grey = Image.fromarray((np.asarray(source) @ [0.3, 0.45, 0.25]).round().astype(np.uint8))
    grey = np.asarray(grey.filter(ImageFilter.MedianFilter(3)))  # takes out the stars that are left in it
    centre, pole = directions(266.405, -28.936), directions(192.8595, 27.1283)
    galactic = directions(*np.meshgrid((np.arange(4096) + 0.5) / 4096 * 360 - 180, 50 - (np.arange(1024) + 0.5) / 1024 * 100))
    x, y, z = np.moveaxis(galactic @ [centre, np.cross(pole, centre), pole], -1, 0)
    columns = ((0.25 - np.arctan2(y, x) / (2 * np.pi)) % 1 * source.width).astype(int) % source.width
    rows = (np.arccos(z) / np.pi * source.height).astype(int)
    edges = np.clip((np.sin(np.radians(50)) - abs(galactic[..., 2])) / 0.04, 0, 1)
    band = Image.fromarray((grey[rows, columns] * edges / grey.max() * 255).astype(np.uint8))
    band.resize((1024, 256), Image.BICUBIC).save(OUT / "milky_way.jpg", quality=88, optimize=True)


write_stars()
write_moon()
write_milky_way()

// In the browser: pictures of any kind of canvas.

/** RGBA, with rows from the top. Call it in the task that drew. */
export function pixelsOf(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

/** The mean, in steps of 255, leaving alpha out. */
export function difference(a, b) {
  return a.reduce((sum, value, i) => (i % 4 === 3 ? sum : sum + Math.abs(value - b[i])), 0) / (0.75 * a.length);
}

/** Half as wide and as high, which takes out most of a picture's dither. */
export function halved(pixels, width) {
  const row = 4 * width;
  return Array.from({ length: pixels.length / 4 }, (_, i) => {
    const at = 2 * row * Math.floor((2 * i) / row) + 8 * ((i >> 2) % (width / 2)) + (i % 4);
    return (pixels[at] + pixels[at + 4] + pixels[at + row] + pixels[at + row + 4]) / 4;
  });
}

/** The shares of the upper half that are blue sky, and that are white or grey cloud. */
export function skyAndCloud(pixels) {
  const shares = { sky: 0, cloud: 0 };
  for (let i = 0; i < pixels.length / 2; i += 4) {
    const [red, , blue] = pixels.subarray(i, i + 3);
    if (blue - red > 45) shares.sky += 8 / pixels.length;
    else if (red > 140 && blue - red < 25) shares.cloud += 8 / pixels.length;
  }
  return shares;
}

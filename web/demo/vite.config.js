// Relative paths, so that the folder can be served from anywhere.
export default {
  base: './',
  build: { outDir: '../site', emptyOutDir: true, target: 'es2022', chunkSizeWarningLimit: 800 },
};

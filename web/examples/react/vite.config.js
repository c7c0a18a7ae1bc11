export default { esbuild: { jsx: 'automatic' }, optimizeDeps: { exclude: ['billow'] } };

// A sky that lights a scene, in React Three Fiber. A click changes the weather, and the lamp comes on in the shade.
import { Canvas, useFrame } from '@react-three/fiber';
import { Sky, useSkyLight } from 'billow/react';
import { StrictMode, Suspense, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Lamp() {
  const light = useSkyLight();
  const material = useRef(null);
  useFrame(() => (material.current.emissiveIntensity = 1 - light.transmittance));
  return (
    <mesh position={[0, 300, -12]}>
      <sphereGeometry />
      <meshLambertMaterial ref={material} emissive="orange" />
    </mesh>
  );
}

function App() {
  const [isStormy, setStormy] = useState(false);
  return (
    <Canvas
      camera={{ fov: 60, near: 1, far: 1e5, position: [0, 300, 0], rotation: [0.2, 0, 0] }}
      onClick={() => setStormy(!isStormy)}
    >
      <Suspense>
        <Sky weather={isStormy ? 'storm' : 'scattered'} ambient="hemisphere" />
      </Suspense>
      <Lamp />
      <mesh rotation-x={-Math.PI / 2}>
        <circleGeometry args={[5e4]} />
        <meshLambertMaterial color="#5a7040" />
      </mesh>
    </Canvas>
  );
}

createRoot(document.querySelector('#root')).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

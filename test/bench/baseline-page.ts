/** The plain way to draw a scene: stock three.js materials, and one mesh for each object. */
import * as three from 'three';

globalThis.load = (timeline, quality, width, height) => {
  const isFull = quality === 'full';
  const Material = isFull ? three.MeshStandardMaterial : three.MeshLambertMaterial;
  const renderer = new three.WebGLRenderer({ antialias: isFull });
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = isFull;
  document.body.style.margin = '0';
  document.body.append(renderer.domElement);

  const scene = new three.Scene();
  const sun = new three.DirectionalLight('#ffffff', 2);
  const ground = new three.Mesh(
    new three.PlaneGeometry(200, 200).rotateX(-Math.PI / 2),
    new Material({ color: '#556055' }),
  );
  scene.background = new three.Color(timeline.environment.background);
  scene.add(sun, ground, new three.HemisphereLight('#ffffff', '#333333', 1));
  sun.position.set(15, 24, 12);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, { left: -25, right: 25, top: 25, bottom: -25 });
  ground.receiveShadow = true;

  const camera = new three.PerspectiveCamera(40, width / height, 0.1, 1000);
  const shapes = { box: new three.BoxGeometry(), sphere: new three.SphereGeometry(0.5) };
  const nodes = timeline.objects.map(({ id, kind, color }) => {
    const node = kind === 'camera' ? camera : new three.Mesh(shapes[kind], new Material({ color }));
    scene.add(Object.assign(node, { name: id, matrixAutoUpdate: false, castShadow: true, receiveShadow: true }));
    return node;
  });

  globalThis.show = ({ objects }) => {
    for (const node of nodes) node.matrix.fromArray(objects[node.name].world);
    camera.fov = objects[camera.name].fov;
    camera.updateProjectionMatrix();
    scene.updateMatrixWorld(true);
    renderer.render(scene, camera);
  };
};

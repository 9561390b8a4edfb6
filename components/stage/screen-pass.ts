import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  type IUniform,
  Mesh,
  ShaderMaterial,
  type WebGLRenderer,
} from 'three';

const VERTEX = /* glsl */ `
  varying vec2 pictureUv;
  void main() {
    pictureUv = 0.5 * position.xy + 0.5;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

/** One triangle that covers the whole picture, in clip space. */
export function screenTriangle(): BufferGeometry {
  const corners = Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0);
  return new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
}

/** Runs a fragment shader on every pixel of the current target. The shader may read the varying `pictureUv`. */
export class ScreenPass {
  private readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  private readonly camera = new Camera();

  constructor(fragmentShader: string, uniforms: Record<string, IUniform>, vertexShader = VERTEX) {
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms,
      depthTest: false,
      depthWrite: false,
    });
    this.mesh = new Mesh(screenTriangle(), material);
    this.mesh.frustumCulled = false;
  }

  draw(renderer: WebGLRenderer): void {
    renderer.render(this.mesh, this.camera);
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}

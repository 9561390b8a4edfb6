/** Converts textures. One whose image is missing or unreadable is left out with a warning, and the model still opens. */
import { isLfsPointer } from '../../assets/lfs.js';
import { sniffImage } from '../../assets/sniff.js';
import { ONE, ZERO } from '../../math/vector.js';
import type { Conversion } from './conversion.js';
import { tidy } from './gltf-output.js';
import type { FbxObject } from './scene.js';
import { candidatePaths, embeddedBytesOf, findEmbedded, pathOf, texturePathsOf } from './texture-files.js';

/** Finds a file of the same upload by a path that the FBX file gives. `allPaths` are all those that it gives. */
export type TextureFinder = (path: string, allPaths: readonly string[]) => Uint8Array | undefined;

const REPEAT = 10_497;
const CLAMP_TO_EDGE = 33_071;

export interface WrittenTexture {
  /** What a glTF material holds to refer to it. */
  readonly reference: object;
  readonly image: number;
  /** The name of the UV set that it is laid out by. If a mesh has none of that name, its first is meant. */
  readonly uvSet: string;
}

const fileNameOf = (path: string): string => path.split(/[\\/]/).at(-1) as string;

function isReadable(bytes: Uint8Array | undefined): bytes is Uint8Array {
  return bytes !== undefined && ['png', 'jpeg', 'webp'].includes(sniffImage(bytes) ?? '');
}

export class TextureWriter {
  private readonly embedded: ReadonlyMap<FbxObject, FbxObject>;
  readonly paths: readonly string[];
  private readonly textures = new Map<FbxObject, WrittenTexture | undefined>();
  /** By the object that embeds an image, or by its path. */
  private readonly images = new Map<FbxObject | string, number | undefined>();
  private readonly imagesByContent = new Map<Uint8Array, number>();
  private readonly webpImages = new Set<number>();

  constructor(
    private readonly conversion: Conversion,
    private readonly find: TextureFinder,
  ) {
    this.embedded = findEmbedded(conversion.scene);
    this.paths = texturePathsOf(conversion.scene);
  }

  textureOf(texture: FbxObject): WrittenTexture | undefined {
    if (!this.textures.has(texture)) this.textures.set(texture, this.write(texture));
    return this.textures.get(texture);
  }

  /** Whether two textures show one image. */
  isSameImage(a: FbxObject, b: FbxObject): boolean {
    return (this.embedded.get(a) ?? pathOf(a)) === (this.embedded.get(b) ?? pathOf(b));
  }

  private write(texture: FbxObject): WrittenTexture | undefined {
    const { output } = this.conversion;
    const { properties } = texture;
    const source = this.embedded.get(texture) ?? pathOf(texture);
    if (!this.images.has(source)) this.images.set(source, this.addImage(source, pathOf(texture) || texture.name));
    const image = this.images.get(source);
    if (image === undefined) return undefined;
    const wrapOf = (property: string): number => (properties.number(property, 0) ? CLAMP_TO_EDGE : REPEAT);
    const sampler = output.add('samplers', { wrapS: wrapOf('WrapModeU'), wrapT: wrapOf('WrapModeV') });
    const shown = this.webpImages.has(image)
      ? { extensions: { EXT_texture_webp: { source: image } } }
      : { source: image };
    const index = output.add('textures', { sampler, ...shown });
    return { reference: { index, extensions: this.transformOf(texture) }, image, uvSet: properties.text('UVSet') };
  }

  private transformOf({ name, properties }: FbxObject): object | undefined {
    const { output, losses } = this.conversion;
    if (properties.vector('Rotation', ZERO).some(Boolean) || properties.number('UVSwap', 0))
      losses.drop('These textures are drawn without their rotation', name);
    const [u, v] = properties.vector('Translation', ZERO);
    const [width, height] = properties.vector('Scaling', ONE);
    if (u === 0 && v === 0 && width === 1 && height === 1) return undefined;
    output.useExtension('KHR_texture_transform');
    // V runs the other way in glTF.
    return { KHR_texture_transform: { offset: [u, 1 - height - v].map(tidy), scale: [width, height].map(tidy) } };
  }

  private addImage(source: FbxObject | string, path: string): number | undefined {
    const { output } = this.conversion;
    const found =
      typeof source === 'string'
        ? candidatePaths(source).map((candidate) => (candidate ? this.find(candidate, this.paths) : undefined))
        : [embeddedBytesOf(source)];
    const bytes = found.find(isReadable);
    if (!bytes) {
      this.report(found.find(Boolean), fileNameOf(path));
      return undefined;
    }
    const type = sniffImage(bytes);
    const index =
      this.imagesByContent.get(bytes) ??
      output.add('images', { name: fileNameOf(path), bufferView: output.addView(bytes), mimeType: `image/${type}` });
    this.imagesByContent.set(bytes, index);
    if (type === 'webp') {
      this.webpImages.add(index);
      output.useExtension('EXT_texture_webp');
    }
    return index;
  }

  private report(bytes: Uint8Array | undefined, name: string): void {
    const { losses } = this.conversion;
    if (!bytes) {
      const sentence = 'These textures are missing, so send them with the file, or embed them as you export';
      losses.add('missing-textures', sentence, name);
    } else if (isLfsPointer(bytes)) {
      losses.add('lfs-pointer', 'These textures are Git LFS pointers, so run "git lfs pull" and try again', name);
    } else {
      losses.add('unreadable-textures', 'These textures are not drawn, since they are not PNG, JPEG or WebP', name);
    }
  }
}

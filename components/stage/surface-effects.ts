/**
 * The last steps of shading a surface: an atmosphere's roll-off and fog, and the amount of its focus blur. Their code is
 * in a shader only on frames that use them.
 */
import {
  CustomBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  type ShaderMaterial,
  SrcAlphaFactor,
  ZeroFactor,
} from 'three';

/** Under an atmosphere, a colour is drawn as it is up to this value, and brighter ones approach white. */
const ROLL_OFF_START = 0.8;

/** The same curve as in the shaders, for one part of an sRGB colour. */
export function rollOff(value: number): number {
  const excess = Math.max(value - ROLL_OFF_START, 0);
  return Math.min(value, ROLL_OFF_START) + excess / (1 + excess / (1 - ROLL_OFF_START));
}

/** With focus, the picture's alpha holds each pixel's blur. Blending a colour must leave that as it is. */
export const BLEND_KEEPING_ALPHA = {
  blending: CustomBlending,
  blendSrc: SrcAlphaFactor,
  blendDst: OneMinusSrcAlphaFactor,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
} as const;

export const WRITE_ALPHA_ALONE = {
  blending: CustomBlending,
  blendSrc: ZeroFactor,
  blendDst: OneFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: ZeroFactor,
} as const;

/** The value of alpha that holds a blur, in the unit that `blurUnitOf` gives. It has the finest steps where the blur is small. */
export function alphaOfBlur(blur: number): number {
  return 0.5 + (0.5 * blur) / (1 + Math.abs(blur));
}

const VARYINGS = /* glsl */ `
  #ifdef ATMOSPHERE
    varying vec3 fogPath;
    flat varying vec3 fogColor;
  #endif
  #ifdef FOCUS
    flat varying vec2 blurTerms;
  #endif
`;

export const VERTEX_EFFECTS = /* glsl */ `
  ${VARYINGS}
  uniform mat4 fogMatrix;
  uniform vec2 blurCurve;

  void setEffects(vec3 worldPosition) {
    #ifdef ATMOSPHERE
      fogPath = (fogMatrix * vec4(worldPosition, 1.0)).xyz;
      fogColor = hazeColor;
    #endif
    #ifdef FOCUS
      blurTerms = blurCurve;
    #endif
  }
`;

export const FRAGMENT_EFFECTS = /* glsl */ `
  ${VARYINGS}

  vec3 rollOff(vec3 color) {
    vec3 excess = max(color - ${ROLL_OFF_START}, 0.0);
    return min(color, ${ROLL_OFF_START}) + excess / (1.0 + excess * ${(1 / (1 - ROLL_OFF_START)).toFixed(4)});
  }

  float alphaAt(float inverseDepth) {
    #ifdef FOCUS
      float blur = blurTerms.x - blurTerms.y * inverseDepth;
      return 0.5 + 0.5 * blur / (1.0 + abs(blur));
    #else
      return 1.0;
    #endif
  }

  // This gives what to write for an opaque surface. The vertex shader must have called setEffects.
  vec4 finishSurface(vec3 color) {
    #ifdef ATMOSPHERE
      color = mix(fogColor, rollOff(color), exp2(-length(fogPath)));
    #endif
    return vec4(color, alphaAt(gl_FragCoord.w));
  }
`;

export interface EffectSwitches {
  readonly hasAtmosphere: boolean;
  readonly hasFocus: boolean;
}

/** Switches the effects of one scene's materials. three keeps each program that a material has had. */
export class SurfaceEffects {
  private readonly materials: ShaderMaterial[] = [];
  private switches: EffectSwitches = { hasAtmosphere: false, hasFocus: false };

  add(material: ShaderMaterial): void {
    this.materials.push(material);
    this.define(material);
  }

  set(switches: EffectSwitches): void {
    const { hasAtmosphere, hasFocus } = this.switches;
    if (switches.hasAtmosphere === hasAtmosphere && switches.hasFocus === hasFocus) return;
    this.switches = switches;
    for (const material of this.materials) this.define(material);
  }

  private define(material: ShaderMaterial): void {
    material.defines.ATMOSPHERE = this.switches.hasAtmosphere;
    material.defines.FOCUS = this.switches.hasFocus;
    material.needsUpdate = true;
  }
}

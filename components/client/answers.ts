/** Generated from openapi.yaml by `npm run generate`. Do not edit it. */

/**
 * The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).
 */
export type AFrameRateSuchAs302997Or300001001 = number | string;
/**
 * The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).
 */
export type AFrameRateSuchAs302997Or3000010011 = number | string;

/**
 * The JSON that each operation answers with when it succeeds, by `operationId`.
 */
export interface Answers {
  render: {
    id: string;
    status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
    progress: number;
    frameCount: number;
    framesDrawn: number;
    /**
     * Frames that were cached, shared with another job, or the same as the one before.
     */
    framesReused: number;
    timelineId: string | null;
    version: number | null;
    warnings: {
      code: string;
      message: string;
    }[];
    error: {
      code: string;
      detail: string;
    } | null;
    url: string;
    videoUrl: string | null;
    createdAt: string;
    finishedAt: string | null;
    /**
     * Shown to admins, for a job that has one.
     */
    webhook?: {
      status: 'pending' | 'delivered' | 'failed';
      attempts: number;
      lastError: string | null;
    };
  };
  createRender: {
    id: string;
    status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
    progress: number;
    frameCount: number;
    framesDrawn: number;
    /**
     * Frames that were cached, shared with another job, or the same as the one before.
     */
    framesReused: number;
    timelineId: string | null;
    version: number | null;
    warnings: {
      code: string;
      message: string;
    }[];
    error: {
      code: string;
      detail: string;
    } | null;
    url: string;
    videoUrl: string | null;
    createdAt: string;
    finishedAt: string | null;
    /**
     * Shown to admins, for a job that has one.
     */
    webhook?: {
      status: 'pending' | 'delivered' | 'failed';
      attempts: number;
      lastError: string | null;
    };
  };
  getRender: {
    id: string;
    status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
    progress: number;
    frameCount: number;
    framesDrawn: number;
    /**
     * Frames that were cached, shared with another job, or the same as the one before.
     */
    framesReused: number;
    timelineId: string | null;
    version: number | null;
    warnings: {
      code: string;
      message: string;
    }[];
    error: {
      code: string;
      detail: string;
    } | null;
    url: string;
    videoUrl: string | null;
    createdAt: string;
    finishedAt: string | null;
    /**
     * Shown to admins, for a job that has one.
     */
    webhook?: {
      status: 'pending' | 'delivered' | 'failed';
      attempts: number;
      lastError: string | null;
    };
  };
  cancelRender: {
    id: string;
    status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
    progress: number;
    frameCount: number;
    framesDrawn: number;
    /**
     * Frames that were cached, shared with another job, or the same as the one before.
     */
    framesReused: number;
    timelineId: string | null;
    version: number | null;
    warnings: {
      code: string;
      message: string;
    }[];
    error: {
      code: string;
      detail: string;
    } | null;
    url: string;
    videoUrl: string | null;
    createdAt: string;
    finishedAt: string | null;
    /**
     * Shown to admins, for a job that has one.
     */
    webhook?: {
      status: 'pending' | 'delivered' | 'failed';
      attempts: number;
      lastError: string | null;
    };
  };
  createTimeline: {
    id: string;
    version: number;
    name: string;
    fps: number | string;
    frameCount: number;
    /**
     * The number that people see for frame 0. The API itself counts from 0.
     */
    startFrame: number;
    /**
     * The picture's width divided by its height, if the document sets it.
     */
    aspect: number | null;
    /**
     * Of the file that was uploaded.
     */
    format: string;
    message: string | null;
    /**
     * A token's name or a link's label.
     */
    savedBy: string;
    savedAt: string;
    cameras: string[];
    /**
     * The ids of its models and sounds.
     */
    assets: string[];
    warnings: {
      code: string;
      message: string;
    }[];
    createdAt: string;
    deletedAt: string | null;
    /**
     * The options that the file needed and was not given.
     */
    assumed: {
      /**
       * The order and sizes of a dump's parts.
       */
      layout?:
        | 'cks-count8-bool1'
        | 'cks-count8-bool4'
        | 'cks-count4-bool1'
        | 'cks-count4-bool4'
        | 'csk-count8-bool1'
        | 'csk-count8-bool4'
        | 'csk-count4-bool1'
        | 'csk-count4-bool4'
        | 'sck-count8-bool1'
        | 'sck-count8-bool4'
        | 'sck-count4-bool1'
        | 'sck-count4-bool4'
        | 'sk-bool1'
        | 'sk-bool4';
      /**
       * The order of a dump's quaternions. wxyz by default.
       */
      quaternion?: 'wxyz' | 'xyzw';
      /**
       * A dump's handedness and up axis. lh-y-up by default.
       */
      axes?: 'lh-y-up' | 'rh-y-up' | 'rh-z-up' | 'lh-z-up';
      /**
       * The unit of length. By default cm in a dump, and m in a .chan.
       */
      units?: 'cm' | 'm';
      /**
       * What a dump or a .chan moves. camera by default.
       */
      subject?: 'camera' | 'actor';
      /**
       * A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
       */
      rotationOrder?: 'ZXY' | 'XYZ' | 'XZY' | 'YXZ' | 'YZX' | 'ZYX';
      fps?: AFrameRateSuchAs302997Or300001001;
      /**
       * The file's own frame, such as 1001, on which the timeline starts. People still see it by that number.
       */
      startFrame?: number;
      /**
       * The animation of a glTF to play, by its name or by its index from 0.
       */
      clip?: string;
      /**
       * Whether a glTF's animations of other nodes play along with the chosen one. play by default.
       */
      otherClips?: 'play' | 'skip';
      /**
       * What the models of the upload were built in. m by default.
       */
      assetUnits?: 'cm' | 'm';
      /**
       * Whether the collision hulls in the upload's models are drawn. hide by default.
       */
      collision?: 'hide' | 'show';
      /**
       * The camera's vertical field of view, in degrees. 40 by default.
       */
      fov?: number;
      /**
       * The same, across a 16:9 picture.
       */
      horizontalFov?: number;
      /**
       * The language of SRT or WebVTT subtitles. By default the file's name or header says.
       */
      language?: string;
    };
  };
  listTimelines: {
    items: {
      id: string;
      version: number;
      name: string;
      fps: number | string;
      frameCount: number;
      /**
       * The number that people see for frame 0. The API itself counts from 0.
       */
      startFrame: number;
      /**
       * The picture's width divided by its height, if the document sets it.
       */
      aspect: number | null;
      /**
       * Of the file that was uploaded.
       */
      format: string;
      message: string | null;
      /**
       * A token's name or a link's label.
       */
      savedBy: string;
      savedAt: string;
      cameras: string[];
      /**
       * The ids of its models and sounds.
       */
      assets: string[];
      warnings: {
        code: string;
        message: string;
      }[];
      createdAt: string;
      deletedAt: string | null;
      /**
       * Empty at the top level.
       */
      folder: string;
      /**
       * Of the latest version.
       */
      status: 'awaitingReview' | 'changesRequested' | 'approved';
      /**
       * How many notes are unresolved. Null for a link that may not read notes.
       */
      openNotes: number | null;
    }[];
    /**
     * The `cursor` of the next page.
     */
    next: string | null;
  };
  getTimeline: {
    id: string;
    version: number;
    name: string;
    fps: number | string;
    frameCount: number;
    /**
     * The number that people see for frame 0. The API itself counts from 0.
     */
    startFrame: number;
    /**
     * The picture's width divided by its height, if the document sets it.
     */
    aspect: number | null;
    /**
     * Of the file that was uploaded.
     */
    format: string;
    message: string | null;
    /**
     * A token's name or a link's label.
     */
    savedBy: string;
    savedAt: string;
    cameras: string[];
    /**
     * The ids of its models and sounds.
     */
    assets: string[];
    warnings: {
      code: string;
      message: string;
    }[];
    createdAt: string;
    deletedAt: string | null;
  };
  saveTimeline: {
    id: string;
    version: number;
    name: string;
    fps: number | string;
    frameCount: number;
    /**
     * The number that people see for frame 0. The API itself counts from 0.
     */
    startFrame: number;
    /**
     * The picture's width divided by its height, if the document sets it.
     */
    aspect: number | null;
    /**
     * Of the file that was uploaded.
     */
    format: string;
    message: string | null;
    /**
     * A token's name or a link's label.
     */
    savedBy: string;
    savedAt: string;
    cameras: string[];
    /**
     * The ids of its models and sounds.
     */
    assets: string[];
    warnings: {
      code: string;
      message: string;
    }[];
    createdAt: string;
    deletedAt: string | null;
    /**
     * The options that the file needed and was not given.
     */
    assumed: {
      /**
       * The order and sizes of a dump's parts.
       */
      layout?:
        | 'cks-count8-bool1'
        | 'cks-count8-bool4'
        | 'cks-count4-bool1'
        | 'cks-count4-bool4'
        | 'csk-count8-bool1'
        | 'csk-count8-bool4'
        | 'csk-count4-bool1'
        | 'csk-count4-bool4'
        | 'sck-count8-bool1'
        | 'sck-count8-bool4'
        | 'sck-count4-bool1'
        | 'sck-count4-bool4'
        | 'sk-bool1'
        | 'sk-bool4';
      /**
       * The order of a dump's quaternions. wxyz by default.
       */
      quaternion?: 'wxyz' | 'xyzw';
      /**
       * A dump's handedness and up axis. lh-y-up by default.
       */
      axes?: 'lh-y-up' | 'rh-y-up' | 'rh-z-up' | 'lh-z-up';
      /**
       * The unit of length. By default cm in a dump, and m in a .chan.
       */
      units?: 'cm' | 'm';
      /**
       * What a dump or a .chan moves. camera by default.
       */
      subject?: 'camera' | 'actor';
      /**
       * A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
       */
      rotationOrder?: 'ZXY' | 'XYZ' | 'XZY' | 'YXZ' | 'YZX' | 'ZYX';
      fps?: AFrameRateSuchAs302997Or3000010011;
      /**
       * The file's own frame, such as 1001, on which the timeline starts. People still see it by that number.
       */
      startFrame?: number;
      /**
       * The animation of a glTF to play, by its name or by its index from 0.
       */
      clip?: string;
      /**
       * Whether a glTF's animations of other nodes play along with the chosen one. play by default.
       */
      otherClips?: 'play' | 'skip';
      /**
       * What the models of the upload were built in. m by default.
       */
      assetUnits?: 'cm' | 'm';
      /**
       * Whether the collision hulls in the upload's models are drawn. hide by default.
       */
      collision?: 'hide' | 'show';
      /**
       * The camera's vertical field of view, in degrees. 40 by default.
       */
      fov?: number;
      /**
       * The same, across a 16:9 picture.
       */
      horizontalFov?: number;
      /**
       * The language of SRT or WebVTT subtitles. By default the file's name or header says.
       */
      language?: string;
    };
  };
  changeTimeline: {
    id: string;
    folder: string;
    /**
     * Only an admin is told it.
     */
    webhook?: string | null;
  };
  restoreTimeline: {
    id: string;
    version: number;
    name: string;
    fps: number | string;
    frameCount: number;
    /**
     * The number that people see for frame 0. The API itself counts from 0.
     */
    startFrame: number;
    /**
     * The picture's width divided by its height, if the document sets it.
     */
    aspect: number | null;
    /**
     * Of the file that was uploaded.
     */
    format: string;
    message: string | null;
    /**
     * A token's name or a link's label.
     */
    savedBy: string;
    savedAt: string;
    cameras: string[];
    /**
     * The ids of its models and sounds.
     */
    assets: string[];
    warnings: {
      code: string;
      message: string;
    }[];
    createdAt: string;
    deletedAt: string | null;
  };
  listVersions: {
    items: {
      version: number;
      name: string;
      fps: number | string;
      frameCount: number;
      /**
       * The number that people see for frame 0. The API itself counts from 0.
       */
      startFrame: number;
      /**
       * The picture's width divided by its height, if the document sets it.
       */
      aspect: number | null;
      /**
       * Of the file that was uploaded.
       */
      format: string;
      message: string | null;
      /**
       * A token's name or a link's label.
       */
      savedBy: string;
      savedAt: string;
    }[];
    /**
     * The `cursor` of the next page.
     */
    next: string | null;
  };
  listFolders: {
    items: {
      path: string;
      awaitingReview: number;
      changesRequested: number;
      approved: number;
    }[];
  };
  editTimeline: {
    id: string;
    version: number;
    name: string;
    fps: number | string;
    frameCount: number;
    /**
     * The number that people see for frame 0. The API itself counts from 0.
     */
    startFrame: number;
    /**
     * The picture's width divided by its height, if the document sets it.
     */
    aspect: number | null;
    /**
     * Of the file that was uploaded.
     */
    format: string;
    message: string | null;
    /**
     * A token's name or a link's label.
     */
    savedBy: string;
    savedAt: string;
    cameras: string[];
    /**
     * The ids of its models and sounds.
     */
    assets: string[];
    warnings: {
      code: string;
      message: string;
    }[];
    createdAt: string;
    deletedAt: string | null;
    /**
     * Whether a version was saved, or in a dry run would be.
     */
    changed: boolean;
  };
  conformTimeline: {
    id: string;
    version: number;
    name: string;
    fps: number | string;
    frameCount: number;
    /**
     * The number that people see for frame 0. The API itself counts from 0.
     */
    startFrame: number;
    /**
     * The picture's width divided by its height, if the document sets it.
     */
    aspect: number | null;
    /**
     * Of the file that was uploaded.
     */
    format: string;
    message: string | null;
    /**
     * A token's name or a link's label.
     */
    savedBy: string;
    savedAt: string;
    cameras: string[];
    /**
     * The ids of its models and sounds.
     */
    assets: string[];
    warnings: {
      code: string;
      message: string;
    }[];
    createdAt: string;
    deletedAt: string | null;
    /**
     * Whether a version was saved, or in a dry run would be.
     */
    changed: boolean;
    /**
     * The new cut, in frames of the action.
     */
    shots: {
      name: string | null;
      in: number;
      out: number;
    }[];
    /**
     * The clips that match no shot, and were left out.
     */
    unmatched: string[];
  };
  listDrafts: {
    items: {
      id: string;
      savedAt: string;
      /**
       * Whether the editor that wrote it seems still to be open.
       */
      held: boolean;
    }[];
  };
  createAsset: {
    /**
     * The SHA-256 of what is stored.
     */
    id: string;
    type: 'model/gltf-binary' | 'audio/wav' | 'audio/mpeg' | 'audio/ogg' | 'audio/aac' | 'audio/mp4';
    size: number;
    /**
     * A model's animations.
     */
    clips?: (string | number)[];
    /**
     * How the model is drawn differently from the file, if it is.
     */
    warnings?: {
      code: string;
      message: string;
    }[];
  };
  listLibrary: {
    items: {
      name: string;
      version: number;
      /**
       * The id of this version's file.
       */
      asset: string;
      /**
       * `clips` is a model with animations and nothing to draw.
       */
      kind: 'model' | 'clips' | 'sound';
      /**
       * The media type.
       */
      type: string;
      /**
       * In bytes.
       */
      size: number;
      /**
       * A model's animations.
       */
      clips: (string | number)[];
      /**
       * Only the kind `model` has one.
       */
      thumbnailUrl: string | null;
      message: string | null;
      /**
       * A token's name.
       */
      savedBy: string;
      savedAt: string;
    }[];
    /**
     * The `cursor` of the next page.
     */
    next: string | null;
  };
  publishLibraryAsset: {
    name: string;
    version: number;
    /**
     * The id of this version's file.
     */
    asset: string;
    /**
     * `clips` is a model with animations and nothing to draw.
     */
    kind: 'model' | 'clips' | 'sound';
    /**
     * The media type.
     */
    type: string;
    /**
     * In bytes.
     */
    size: number;
    /**
     * A model's animations.
     */
    clips: (string | number)[];
    /**
     * Only the kind `model` has one.
     */
    thumbnailUrl: string | null;
    message: string | null;
    /**
     * A token's name.
     */
    savedBy: string;
    savedAt: string;
    warnings: {
      code: string;
      message: string;
    }[];
  };
  getLibraryAsset: {
    name: string;
    version: number;
    /**
     * The id of this version's file.
     */
    asset: string;
    /**
     * `clips` is a model with animations and nothing to draw.
     */
    kind: 'model' | 'clips' | 'sound';
    /**
     * The media type.
     */
    type: string;
    /**
     * In bytes.
     */
    size: number;
    /**
     * A model's animations.
     */
    clips: (string | number)[];
    /**
     * Only the kind `model` has one.
     */
    thumbnailUrl: string | null;
    message: string | null;
    /**
     * A token's name.
     */
    savedBy: string;
    savedAt: string;
    /**
     * The oldest is first.
     */
    versions: {
      version: number;
      /**
       * The id of this version's file.
       */
      asset: string;
      /**
       * `clips` is a model with animations and nothing to draw.
       */
      kind: 'model' | 'clips' | 'sound';
      /**
       * The media type.
       */
      type: string;
      /**
       * In bytes.
       */
      size: number;
      /**
       * A model's animations.
       */
      clips: (string | number)[];
      /**
       * Only the kind `model` has one.
       */
      thumbnailUrl: string | null;
      message: string | null;
      /**
       * A token's name.
       */
      savedBy: string;
      savedAt: string;
    }[];
    /**
     * The timelines whose latest versions use it.
     */
    usedBy: {
      /**
       * The timeline's id.
       */
      id: string;
      name: string;
      /**
       * The timeline's latest version.
       */
      version: number;
      /**
       * The version of the asset that it uses, or null if its file is none of the versions on this server.
       */
      libraryVersion: number | null;
    }[];
  };
  updateLibraryUsers: {
    name: string;
    /**
     * The version that the timelines were moved to.
     */
    version: number;
    timelines: {
      id: string;
      /**
       * `updated`: a version was saved. `current`: it needed none. `blocked`: it uses parts that have gone. `unrelated`: it has the name, but its file is none of the versions here. `failed`: see `error`.
       */
      status: 'updated' | 'current' | 'blocked' | 'unrelated' | 'failed';
      /**
       * The timeline's latest version, after the update.
       */
      version: number;
      /**
       * The nodes and clips that it uses and that have gone.
       */
      missing: {
        kind: 'node' | 'clip';
        /**
         * The id of the object that places the node, or plays the clip.
         */
        object: string;
        /**
         * The name of the node or the clip, or its index if it has none.
         */
        name: string | number;
        message: string;
      }[];
      warnings: {
        code: string;
        message: string;
      }[];
      error: {
        code: string;
        detail: string;
      } | null;
    }[];
  };
  getState: {
    frame: number;
    camera: string | null;
    shot: string | null;
    /**
     * What is drawn. It is null if there is no camera.
     */
    view: {
      /**
       * @minItems 3
       * @maxItems 3
       */
      translation: [number, number, number];
      /**
       * @minItems 4
       * @maxItems 4
       */
      rotation: [number, number, number, number];
      fov: number;
      focusDistance?: number;
      fStop?: number;
      orthoHeight?: number;
      /**
       * While a cut blends in: the camera of the shot before, and how far the view has come from it.
       */
      blend?: {
        from: string;
        progress: number;
      };
    } | null;
    fade?: {
      color: string;
      opacity: number;
    };
    subtitles?: {
      language: string;
      text: string;
      speaker?: string;
    }[];
    objects: {
      [k: string]: {
        /**
         * @minItems 3
         * @maxItems 3
         */
        translation: [number, number, number];
        /**
         * @minItems 4
         * @maxItems 4
         */
        rotation: [number, number, number, number];
        /**
         * @minItems 3
         * @maxItems 3
         */
        scale: [number, number, number];
        /**
         * Column-major.
         *
         * @minItems 16
         * @maxItems 16
         */
        world: [
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number,
          number
        ];
        visible: boolean;
        /**
         * Whether it and all its ancestors are visible.
         */
        shown: boolean;
        parent: string | null;
        /**
         * The joint of its parent that holds it.
         */
        joint?: string;
        /**
         * Its transform before constraints, joints and keepWorld, and the matrix of the space that is in.
         */
        keyed?: {
          /**
           * @minItems 3
           * @maxItems 3
           */
          translation: [number, number, number];
          /**
           * @minItems 4
           * @maxItems 4
           */
          rotation: [number, number, number, number];
          /**
           * @minItems 3
           * @maxItems 3
           */
          scale: [number, number, number];
          /**
           * @minItems 16
           * @maxItems 16
           */
          space: [
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number,
            number
          ];
        };
        fov?: number;
        color?: string;
        intensity?: number;
        focusDistance?: number;
        fStop?: number;
        exposure?: number;
        ambient?: number;
        skyColor?: string;
        horizonColor?: string;
        fogColor?: string;
        fogDistance?: number;
        clips?: {
          clip: string | number;
          /**
           * The model that holds the clip, if that is not the object's own.
           */
          asset?: string;
          /**
           * In seconds, and not wrapped.
           */
          time: number;
          loop: boolean;
          weight: number;
          bias: number;
          kept?: boolean;
        }[];
      };
    };
    explain?: {
      timeline: {
        [k: string]: {
          value: number | number[] | boolean | string | null;
          base: number | number[] | boolean | string | null;
          kept: {
            sequenceId: number;
            sequence: string | null;
            track: string;
            section: string;
            bias: number;
            blend: 'absolute' | 'relative' | 'additive';
            frame: number;
          }[];
          contributors: {
            sequenceId: number;
            sequence: string | null;
            track: string;
            section: string;
            bias: number;
            blend: 'absolute' | 'relative' | 'additive';
            frame: number;
            value: number | number[] | boolean | string | null;
            weight: number;
            /**
             * How much of its value reaches the result.
             */
            share: number;
          }[];
        };
      };
      objects: {
        [k: string]: {
          [k: string]: {
            value: number | number[] | boolean | string | null;
            base: number | number[] | boolean | string | null;
            kept: {
              sequenceId: number;
              sequence: string | null;
              track: string;
              section: string;
              bias: number;
              blend: 'absolute' | 'relative' | 'additive';
              frame: number;
            }[];
            contributors: {
              sequenceId: number;
              sequence: string | null;
              track: string;
              section: string;
              bias: number;
              blend: 'absolute' | 'relative' | 'additive';
              frame: number;
              value: number | number[] | boolean | string | null;
              weight: number;
              /**
               * How much of its value reaches the result.
               */
              share: number;
            }[];
          };
        };
      };
      /**
       * By object, its constraints in the order in which they apply.
       */
      constraints?: {
        [k: string]: {
          sequenceId: number;
          sequence: string | null;
          track: string;
          section: string;
          bias: number;
          blend: 'absolute' | 'relative' | 'additive';
          frame: number;
          kind: 'follow' | 'lookAt' | 'shake' | 'focus';
          weight: number;
          share: number;
          target?: string;
          joint?: string;
          /**
           * The point in the world that it works from.
           *
           * @minItems 3
           * @maxItems 3
           */
          point?: [number, number, number];
        }[];
      };
      overlays?: {
        sequenceId: number;
        sequence: string | null;
        track: string;
        section: string;
        bias: number;
        blend: 'absolute' | 'relative' | 'additive';
        frame: number;
        kind: 'fade' | 'subtitle';
        weight: number;
        share: number;
      }[];
    };
  };
  getField: {
    segments: {
      start: number;
      end: number;
      work: {
        kind: string;
        object: string | null;
        sequenceId: number;
        sequence: string | null;
        track: string;
        section: string;
        bias: number;
        group: number;
        priority: number;
        /**
         * A looping sub-sequence's own field, in this same form and in its own frames.
         */
        loop?: {
          [k: string]: unknown;
        };
      }[];
    }[];
  };
  getEvents: {
    events: {
      frame: number;
      name: string;
      payload: unknown;
      sequenceId: number;
    }[];
  };
  lintTimeline: {
    /**
     * Those that are not waived.
     */
    findings: {
      rule:
        | 'position-pop'
        | 'rotation-pop'
        | 'zero-scale'
        | 'one-frame-shot'
        | 'camera-gap'
        | 'overlapping-cuts'
        | 'shot-past-camera'
        | 'blend-from-elsewhere'
        | 'blend-past-shot'
        | 'always-faded'
        | 'hidden-section'
        | 'unreached-key'
        | 'unreached-event'
        | 'unreached-section'
        | 'unused-sequence'
        | 'no-effect'
        | 'unknown-joint'
        | 'subject-out-of-frame'
        | 'subject-hidden'
        | 'crosses-the-line'
        | 'camera-through-wall'
        | 'unused-waiver'
        | 'incomplete';
      /**
       * An error is certainly broken. A warning may be meant.
       */
      severity: 'error' | 'warning';
      frame: number;
      /**
       * For a finding that lasts, the frame after its last.
       */
      endFrame?: number;
      message: string;
      object?: string;
      /**
       * The name of the shot that it is in.
       */
      shot?: string;
      path?: string;
    }[];
    /**
     * Those that the document waives, if any.
     */
    waived?: {
      rule:
        | 'position-pop'
        | 'rotation-pop'
        | 'zero-scale'
        | 'one-frame-shot'
        | 'camera-gap'
        | 'overlapping-cuts'
        | 'shot-past-camera'
        | 'blend-from-elsewhere'
        | 'blend-past-shot'
        | 'always-faded'
        | 'hidden-section'
        | 'unreached-key'
        | 'unreached-event'
        | 'unreached-section'
        | 'unused-sequence'
        | 'no-effect'
        | 'unknown-joint'
        | 'subject-out-of-frame'
        | 'subject-hidden'
        | 'crosses-the-line'
        | 'camera-through-wall'
        | 'unused-waiver'
        | 'incomplete';
      /**
       * An error is certainly broken. A warning may be meant.
       */
      severity: 'error' | 'warning';
      frame: number;
      /**
       * For a finding that lasts, the frame after its last.
       */
      endFrame?: number;
      message: string;
      object?: string;
      /**
       * The name of the shot that it is in.
       */
      shot?: string;
      path?: string;
      reason: string;
    }[];
  };
  createLink: {
    id: string;
    role: 'view' | 'comment' | 'approve' | 'edit';
    label: string | null;
    version: number | null;
    expiresAt: string | null;
    isExpired: boolean;
    hasPassphrase: boolean;
    createdBy: string;
    createdAt: string;
    token: string;
    url: string;
    embedUrl: string;
  };
  listLinks: {
    items: {
      id: string;
      role: 'view' | 'comment' | 'approve' | 'edit';
      label: string | null;
      version: number | null;
      expiresAt: string | null;
      isExpired: boolean;
      hasPassphrase: boolean;
      createdBy: string;
      createdAt: string;
      token: string;
      url: string;
      embedUrl: string;
    }[];
  };
  getCaller: {
    /**
     * The token's name, the link's label, or the name of the person.
     */
    name: string;
    role: 'view' | 'comment' | 'approve' | 'edit' | 'member' | 'admin';
    /**
     * Who has signed in, even if they hold a link.
     */
    person?: {
      name: string;
    };
    /**
     * Whether the caller may approve and request changes.
     */
    mayApprove: boolean;
    /**
     * Why not, if the role would allow it.
     */
    approvalRefusal?: string;
    /**
     * Why a new link with the role `approve` may be unable to approve.
     */
    approvalLinkWarning?: string;
    /**
     * What a page can offer, on a server that has sign-in.
     */
    accountAction?: 'signIn' | 'signOut';
  };
  unlock: {
    token: string;
    expiresAt: string;
  };
  createFolderLink: {
    id: string;
    role: 'view' | 'comment' | 'approve' | 'edit';
    label: string | null;
    expiresAt: string | null;
    isExpired: boolean;
    hasPassphrase: boolean;
    createdBy: string;
    createdAt: string;
    token: string;
    url: string;
    folder: string;
  };
  listFolderLinks: {
    items: {
      id: string;
      role: 'view' | 'comment' | 'approve' | 'edit';
      label: string | null;
      expiresAt: string | null;
      isExpired: boolean;
      hasPassphrase: boolean;
      createdBy: string;
      createdAt: string;
      token: string;
      url: string;
      folder: string;
    }[];
  };
  createComment: {
    id: string;
    version: number;
    frame: number;
    endFrame: number | null;
    shot: string | null;
    /**
     * Where it lies in the version that was asked for, having followed its shot.
     */
    currentFrame: number;
    currentEndFrame: number | null;
    isShotGone: boolean;
    /**
     * Set if its shot is still there, and no longer shows its picture.
     */
    isPictureCut?: boolean;
    /**
     * How many of the first frames of its range are no longer shown.
     */
    framesCutFromStart?: number;
    replyTo: string | null;
    text: string;
    author: string;
    /**
     * Who really made it, if that was recorded. A link is told no ids or labels but its own.
     */
    by?: {
      /**
       * Only for `person` is the author’s name verified.
       */
      kind: 'person' | 'token' | 'link' | 'local';
      id?: string;
      /**
       * A person’s name, a token’s name or a link’s label.
       */
      name?: string;
    };
    drawing:
      | {
          kind: 'pen' | 'arrow';
          color: string;
          points: [number, number][];
          /**
           * In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
           */
          frameOffset?: number;
        }[]
      | null;
    angle: {
      /**
       * @minItems 3
       * @maxItems 3
       */
      translation: [number, number, number];
      /**
       * @minItems 4
       * @maxItems 4
       */
      rotation: [number, number, number, number];
      fov: number;
    } | null;
    resolved: boolean;
    createdAt: string;
    editedAt: string | null;
    /**
     * Lets its author change it.
     */
    key: string;
  };
  listComments: {
    items: {
      id: string;
      version: number;
      frame: number;
      endFrame: number | null;
      shot: string | null;
      /**
       * Where it lies in the version that was asked for, having followed its shot.
       */
      currentFrame: number;
      currentEndFrame: number | null;
      isShotGone: boolean;
      /**
       * Set if its shot is still there, and no longer shows its picture.
       */
      isPictureCut?: boolean;
      /**
       * How many of the first frames of its range are no longer shown.
       */
      framesCutFromStart?: number;
      replyTo: string | null;
      text: string;
      author: string;
      /**
       * Who really made it, if that was recorded. A link is told no ids or labels but its own.
       */
      by?: {
        /**
         * Only for `person` is the author’s name verified.
         */
        kind: 'person' | 'token' | 'link' | 'local';
        id?: string;
        /**
         * A person’s name, a token’s name or a link’s label.
         */
        name?: string;
      };
      drawing:
        | {
            kind: 'pen' | 'arrow';
            color: string;
            points: [number, number][];
            /**
             * In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
             */
            frameOffset?: number;
          }[]
        | null;
      angle: {
        /**
         * @minItems 3
         * @maxItems 3
         */
        translation: [number, number, number];
        /**
         * @minItems 4
         * @maxItems 4
         */
        rotation: [number, number, number, number];
        fov: number;
      } | null;
      resolved: boolean;
      createdAt: string;
      editedAt: string | null;
    }[];
    /**
     * In a page: the cursor of the next one, or null on the last.
     */
    next?: string | null;
    /**
     * In a page, or with `since`. Of several pages, keep that of the first.
     */
    revision?: string;
    /**
     * With `since`: the ids of the notes that have been deleted.
     */
    deleted?: string[];
    /**
     * With `withPlaces`.
     */
    places?: {
      id: string;
      /**
       * Where it lies in the version that was asked for, having followed its shot.
       */
      currentFrame: number;
      currentEndFrame: number | null;
      isShotGone: boolean;
      /**
       * Set if its shot is still there, and no longer shows its picture.
       */
      isPictureCut?: boolean;
      /**
       * How many of the first frames of its range are no longer shown.
       */
      framesCutFromStart?: number;
    }[];
  };
  changeComment: {
    id: string;
    version: number;
    frame: number;
    endFrame: number | null;
    shot: string | null;
    /**
     * Where it lies in the version that was asked for, having followed its shot.
     */
    currentFrame: number;
    currentEndFrame: number | null;
    isShotGone: boolean;
    /**
     * Set if its shot is still there, and no longer shows its picture.
     */
    isPictureCut?: boolean;
    /**
     * How many of the first frames of its range are no longer shown.
     */
    framesCutFromStart?: number;
    replyTo: string | null;
    text: string;
    author: string;
    /**
     * Who really made it, if that was recorded. A link is told no ids or labels but its own.
     */
    by?: {
      /**
       * Only for `person` is the author’s name verified.
       */
      kind: 'person' | 'token' | 'link' | 'local';
      id?: string;
      /**
       * A person’s name, a token’s name or a link’s label.
       */
      name?: string;
    };
    drawing:
      | {
          kind: 'pen' | 'arrow';
          color: string;
          points: [number, number][];
          /**
           * In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
           */
          frameOffset?: number;
        }[]
      | null;
    angle: {
      /**
       * @minItems 3
       * @maxItems 3
       */
      translation: [number, number, number];
      /**
       * @minItems 4
       * @maxItems 4
       */
      rotation: [number, number, number, number];
      fov: number;
    } | null;
    resolved: boolean;
    createdAt: string;
    editedAt: string | null;
  };
  createDecision: {
    id: string;
    version: number;
    /**
     * The `id` of a shot. Left out, the decision is on the whole version.
     */
    shot?: string;
    status: 'approved' | 'changesRequested';
    author: string;
    /**
     * Who really made it, if that was recorded. A link is told no ids or labels but its own.
     */
    by?: {
      /**
       * Only for `person` is the author’s name verified.
       */
      kind: 'person' | 'token' | 'link' | 'local';
      id?: string;
      /**
       * A person’s name, a token’s name or a link’s label.
       */
      name?: string;
    };
    createdAt: string;
  };
  listDecisions: {
    items: {
      id: string;
      version: number;
      /**
       * The `id` of a shot. Left out, the decision is on the whole version.
       */
      shot?: string;
      status: 'approved' | 'changesRequested';
      author: string;
      /**
       * Who really made it, if that was recorded. A link is told no ids or labels but its own.
       */
      by?: {
        /**
         * Only for `person` is the author’s name verified.
         */
        kind: 'person' | 'token' | 'link' | 'local';
        id?: string;
        /**
         * A person’s name, a token’s name or a link’s label.
         */
        name?: string;
      };
      createdAt: string;
    }[];
  };
  getDailies: {
    /**
     * Of two states, the one with the higher revision was made later.
     */
    revision: number;
    /**
     * It is null while nobody is presenting.
     */
    presentation: {
      /**
       * A random id, which the presenter makes each time that it starts to present.
       */
      id: string;
      /**
       * On a link to a folder, this may be another timeline than the one asked about.
       */
      timelineId: string;
      name: string | null;
      /**
       * Whether the name comes from a sign-in or a token.
       */
      isVerified: boolean;
      /**
       * How long ago the server last heard from the presenter.
       */
      ageMs: number;
      version: number;
      frame: number;
      /**
       * Negative in reverse, and 0 while paused.
       */
      speed: number;
      /**
       * The frames that playing repeats.
       */
      loop: {
        start: number;
        /**
         * The frame after the last.
         */
        end: number;
      } | null;
      /**
       * Strokes, whose points run from 0 to 1 across and down the picture. An arrow goes from its first point to its last.
       */
      drawing: {
        kind: 'pen' | 'arrow';
        color: string;
        points: [number, number][];
        /**
         * In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
         */
        frameOffset?: number;
      }[];
    } | null;
  };
  listShots: {
    items: {
      start: number;
      end: number;
      /**
       * What a decision calls it: its name or else its camera, numbered from the second use.
       */
      id: string;
      name: string | null;
      camera: string | null;
      /**
       * The frame of the action that shows on `start`.
       */
      actionStart: number;
      /**
       * The frame of the action after the last that it shows.
       */
      actionEnd: number;
      /**
       * A decision holds in later versions for as long as the shot looks and sounds the same.
       */
      status?: 'awaitingReview' | 'changesRequested' | 'approved';
      /**
       * If the shot has changed since it was approved, where the approved one lies.
       */
      lastApproved?: {
        start: number;
        end: number;
        version: number;
      };
    }[];
    /**
     * The markers of the timeline, if it has any.
     */
    markers?: {
      frame: number;
      name?: string;
      color?: string;
    }[];
  };
  diffVersions: {
    /**
     * The frames whose state differs, or that only one version has.
     */
    ranges: {
      start: number;
      end: number;
    }[];
    /**
     * The frames that look or sound different. A camera that is not live does not count.
     */
    playRanges: {
      start: number;
      end: number;
    }[];
    changes: {
      start: number;
      end: number;
      object?: string;
      property: string;
      message: string;
    }[];
    /**
     * After a re-cut, the frames that `base` has too, and where each range starts there. These are compared.
     */
    alignment?: {
      start: number;
      end: number;
      baseStart: number;
    }[];
  };
  getPreview: {
    version: number;
    video: {
      renderId: string;
      quality: 'draft' | 'full';
    } | null;
    progress: number;
    error: string | null;
    /**
     * While there is no video, the newest earlier version that has one.
     */
    earlierVersion: number | null;
  };
  getHealth: {
    status: 'ok';
  };
  getReadiness: {
    status: 'ready';
    backend: string;
  };
  hearWorker: {
    /**
     * Of this server's keys in Redis.
     */
    prefix: string;
    /**
     * The tasks that it should drop.
     */
    unwanted: string[];
  };
  getOembed: {
    version: '1.0';
    type: 'rich';
    provider_name: string;
    provider_url: string;
    title: string;
    html: string;
    width: number;
    height: number;
    thumbnail_url?: string;
    thumbnail_width?: number;
    thumbnail_height?: number;
  };
}

/** `playblast/core`: reads, edits, compiles and plays timelines, in any JavaScript runtime. */

export { type Change, type Difference, diff } from './analyze/diff.js';
export type { Finding } from './analyze/finding.js';
export type { LintModels } from './analyze/geometry/surface.js';
export { lint, lintReport } from './analyze/lint.js';
export type { LintReport } from './analyze/lint-report.js';
export { type Assets, assetsOf } from './assets/references.js';
export { type CompileOptions, compile, recompile } from './compile/compile.js';
export { precompile, precompileInSlices, type SliceOptions } from './compile/precompile.js';
export { sequenceId } from './compile/sequence-id.js';
export type { TrackKind } from './compile/track-kind.js';
export { actionFrameAt } from './document/cut.js';
export type { ExportOptions, ImportOptions } from './document/format-options.js';
export { type Handle, type HandleSide, handlesOf, moveHandle } from './document/handles.js';
export { DEFAULT_LIMITS, type Limits } from './document/limits.js';
export { parseDocument } from './document/parse.js';
export type {
  ChannelName,
  Key,
  SceneObject,
  Section,
  SectionOf,
  Sequence,
  TimelineDocument,
  Track,
  TrackOf,
} from './document/types.js';
export { applyCommand } from './edit/apply.js';
export type { Command, Edit, ShotAddress, Touched } from './edit/command.js';
export { History, type HistoryOptions, type Reversal } from './edit/history.js';
export type { Clash, Side } from './edit/merge/clash.js';
export { type Merged, type MergeOptions, mergeDocuments } from './edit/merge/merge-documents.js';
export type { Renames } from './edit/merge/rename.js';
export { rootRanges } from './edit/touched.js';
export { type ErrorCode, PlayblastError, type Warning } from './error.js';
export type { ClipState } from './evaluate/clips.js';
export type { EvaluationOptions } from './evaluate/evaluator.js';
export { eventsBetween, type TimelineEvent } from './evaluate/events.js';
export type { Contributor, Explanation, FrameExplanation } from './evaluate/explain.js';
export type { ConstraintExplanation, OverlayExplanation } from './evaluate/explain-effects.js';
export type { JointSource } from './evaluate/joints.js';
export type { Binding, Host, LiveProperty } from './evaluate/live-objects.js';
export type { FadeState, SubtitleState } from './evaluate/overlays.js';
export { evaluate, explain, Player, type PlayerOptions } from './evaluate/player.js';
export type { Property } from './evaluate/row-layout.js';
export type { ObjectState, State } from './evaluate/state.js';
export type { Template, TransformOrigin } from './evaluate/template.js';
export { threeHost } from './evaluate/three-host.js';
export type {
  ExecutionToken,
  PropertyValue,
  TrackContext,
} from './evaluate/track-behavior.js';
export type { CameraView, HostCameras, ViewState } from './evaluate/view-solver.js';
export { type Decoded, decode, type Format } from './format/decode.js';
export { encode } from './format/encode.js';
export type { Encoded } from './format/result.js';
export { type FrameRate, framesToSeconds, secondsToFrames } from './math/frame-rate.js';
export type { Quaternion } from './math/quaternion.js';
export type { FrameRange } from './math/range.js';
export { timecode } from './math/timecode.js';
export type { Vector3 } from './math/vector.js';
export { EvaluationGroup } from './tables/evaluation-groups.js';

import { html, svg, type TemplateResult } from 'lit';
import * as lucide from 'lucide';

const ICONS = {
  play: lucide.Play,
  pause: lucide.Pause,
  start: lucide.SkipBack,
  end: lucide.SkipForward,
  back: lucide.ChevronLeft,
  on: lucide.ChevronRight,
  down: lucide.ChevronDown,
  loop: lucide.Repeat,
  undo: lucide.Undo2,
  redo: lucide.Redo2,
  move: lucide.Move,
  rotate: lucide.Rotate3d,
  scale: lucide.Scaling,
  magnet: lucide.Magnet,
  world: lucide.Globe,
  local: lucide.Axis3d,
  key: lucide.Diamond,
  addKey: lucide.DiamondPlus,
  autoKey: lucide.CircleDot,
  curves: lucide.Spline,
  sheet: lucide.Rows3,
  plus: lucide.Plus,
  close: lucide.X,
  check: lucide.Check,
  remove: lucide.Trash2,
  help: lucide.Keyboard,
  share: lucide.Share2,
  render: lucide.Clapperboard,
  file: lucide.FolderOpen,
  download: lucide.Download,
  upload: lucide.Upload,
  panel: lucide.PanelRight,
  thirds: lucide.Grid3x3,
  focus: lucide.Focus,
  fly: lucide.Plane,
  aim: lucide.Crosshair,
  pick: lucide.Pipette,
  warning: lucide.TriangleAlert,
  note: lucide.MessageSquare,
  pen: lucide.PenLine,
  arrow: lucide.MoveUpRight,
  history: lucide.History,
  search: lucide.Search,
  full: lucide.Maximize,
  present: lucide.Presentation,
  sound: lucide.Volume2,
  mute: lucide.VolumeX,
  lock: lucide.Lock,
  link: lucide.Link2,
  send: lucide.SendHorizontal,
  reply: lucide.Reply,
  changes: lucide.Sparkles,
  eye: lucide.Eye,
  hidden: lucide.EyeOff,
  edit: lucide.Pencil,
  more: lucide.Ellipsis,
  restore: lucide.ArchiveRestore,
  signOut: lucide.LogOut,
  folder: lucide.Folder,
  clock: lucide.Clock,
  copy: lucide.CopyPlus,
  marker: lucide.Bookmark,
  split: lucide.Slice,
  minus: lucide.Minus,
  release: lucide.Link2Off,
  // By the kind of object or track.
  empty: lucide.Axis3d,
  box: lucide.Box,
  sphere: lucide.Circle,
  cylinder: lucide.Cylinder,
  cone: lucide.Cone,
  capsule: lucide.Pill,
  plane: lucide.Square,
  camera: lucide.Video,
  light: lucide.Lightbulb,
  model: lucide.Package,
  atmosphere: lucide.CloudSun,
  keys: lucide.Diamond,
  cameraCut: lucide.Scissors,
  subsequence: lucide.Layers,
  event: lucide.Flag,
  clip: lucide.PersonStanding,
  audio: lucide.AudioLines,
  spawn: lucide.Sparkles,
  attach: lucide.Link2,
  follow: lucide.Footprints,
  lookAt: lucide.Crosshair,
  shake: lucide.Vibrate,
  fade: lucide.Contrast,
  subtitle: lucide.Captions,
} as const;

export type IconName = keyof typeof ICONS;

const cache = new Map<string, TemplateResult>();

function renderShape([tag, attributes]: lucide.IconNode[number]): TemplateResult {
  const { cx, cy, r, rx, ry, x, y, width, height, x1, y1, x2, y2, points, d } = attributes;
  switch (tag) {
    case 'circle':
      return svg`<circle cx=${cx} cy=${cy} r=${r} />`;
    case 'ellipse':
      return svg`<ellipse cx=${cx} cy=${cy} rx=${rx} ry=${ry} />`;
    case 'rect':
      return svg`<rect x=${x} y=${y} width=${width} height=${height} rx=${rx ?? 0} />`;
    case 'line':
      return svg`<path d="M${x1} ${y1}L${x2} ${y2}" />`;
    case 'polyline':
      return svg`<path d="M${points}" />`;
    case 'polygon':
      return svg`<path d="M${points}Z" />`;
    default:
      return svg`<path d=${d} />`;
  }
}

function renderIcon(name: IconName, size: number): TemplateResult {
  return html`<svg
    width=${size}
    height=${size}
    viewBox="0 0 24 24"
    fill="none"
    stroke="currentColor"
    stroke-width="1.8"
    stroke-linecap="round"
    stroke-linejoin="round"
    aria-hidden="true"
  >${ICONS[name].map(renderShape)}</svg>`;
}

/** `size` is its width and height in pixels. */
export function icon(name: IconName, size = 15): TemplateResult {
  const key = `${name} ${size}`;
  const template = cache.get(key) ?? renderIcon(name, size);
  cache.set(key, template);
  return template;
}

/** Evaluation groups run from the lowest number up. A track kind of your own may use any number. */
export const EvaluationGroup = {
  hierarchy: 0,
  spawn: 100,
  properties: 200,
  attachment: 300,
  constraints: 350,
  camera: 400,
  overlays: 450,
  events: 500,
} as const;

/** Who really made a note or a decision, whatever name they typed. */
export interface Identity {
  /** `local` is someone on the machine of a server that has no token. */
  readonly kind: 'person' | 'token' | 'link' | 'local';
  /** It is stable, and never a secret. */
  readonly id: string;
  /** A person's name as their provider gives it, a token's name, or a link's label. */
  readonly name: string;
}

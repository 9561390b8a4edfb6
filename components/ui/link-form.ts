/** What the dialogs that share a timeline and a folder have in common. */
import { html, type TemplateResult } from 'lit';
import { type Choice, field, select, textInput } from './controls.js';

export const LINK_ROLE_WORDS = { approve: 'Comment and approve', comment: 'Comment', view: 'Only watch', edit: 'Edit' };

const EXPIRIES: Choice[] = [
  ['0', 'Never'],
  ['1', 'In a day'],
  ['7', 'In a week'],
  ['30', 'In 30 days'],
];

interface DescribedLink {
  readonly label: string | null;
  readonly role: keyof typeof LINK_ROLE_WORDS;
  readonly version?: number | null;
  readonly hasPassphrase: boolean;
  readonly expiresAt: string | null;
  readonly isExpired: boolean;
}

export function nameOfLink({ label, role }: DescribedLink): string {
  return label ?? LINK_ROLE_WORDS[role];
}

/** The role is left out if the link has no label, since the role is then its name. */
export function describeTerms({ label, role, version, hasPassphrase, expiresAt, isExpired }: DescribedLink): string {
  const expiry = expiresAt && `${isExpired ? 'expired' : 'until'} ${new Date(expiresAt).toLocaleDateString()}`;
  const terms = [label && LINK_ROLE_WORDS[role], version && `v${version} only`, hasPassphrase && 'passphrase', expiry];
  return terms.filter(Boolean).join(' · ');
}

/** The fields for a new link. */
export class LinkForm {
  private readonly values = { role: 'approve', label: '', days: '0', passphrase: '' };

  /** `days` is 0 for a link that never expires. */
  get terms(): { role: string; label?: string; passphrase?: string; days: number } {
    const { role, label, days, passphrase } = this.values;
    return { role, label: label || undefined, passphrase: passphrase || undefined, days: Number(days) };
  }

  render(): TemplateResult {
    const { values } = this;
    const setter =
      (name: keyof typeof values) =>
      (value: string): void => {
        values[name] = value;
      };
    return html`
      ${field('For', textInput('Who it is for', values.label, setter('label'), 'Director'))}
      ${field('They may', select('What they may do', values.role, Object.entries(LINK_ROLE_WORDS), setter('role')))}
      ${field('Expires', select('Expiry', values.days, EXPIRIES, setter('days')))}
      ${field('Passphrase', textInput('Passphrase', values.passphrase, setter('passphrase'), 'None'))}
    `;
  }
}

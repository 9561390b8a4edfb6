/** What the dialogs that share a timeline and a folder have in common. */
import { html, type TemplateResult } from 'lit';
import type { Api, Caller } from '../client/api.js';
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
  private approvalWarning: string | undefined;

  constructor(
    api: Api,
    private readonly update: () => void,
  ) {
    const keepWarning = ({ approvalLinkWarning }: Caller): void => {
      this.approvalWarning = approvalLinkWarning;
      update();
    };
    // The dialog's list of links already reports a server that does not answer.
    api.json<Caller>('/v1/caller').then(keepWarning, () => undefined);
  }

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
        if (name === 'role') this.update();
      };
    const warning = values.role === 'approve' ? this.approvalWarning : undefined;
    return html`
      ${field('For', textInput('Who it is for', values.label, setter('label'), 'e.g. Director'))}
      ${field('They may', select('What they may do', values.role, Object.entries(LINK_ROLE_WORDS), setter('role')))}
      ${warning && html`<p class="prose danger" role="status">${warning}</p>`}
      ${field('Expires', select('Expiry', values.days, EXPIRIES, setter('days')))}
      ${field('Passphrase', textInput('Passphrase', values.passphrase, setter('passphrase'), 'None'))}
    `;
  }
}

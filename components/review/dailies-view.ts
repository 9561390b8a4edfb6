/** The button that starts presenting, and the banner that says who is. */
import { html, type TemplateResult } from 'lit';
import type { Presentation } from '../../core/review/dailies.js';
import { nameField } from '../notes/note-forms.js';
import { button } from '../ui/controls.js';
import { icon } from '../ui/icons.js';
import type { ReviewSession } from './review-session.js';

function nameOf({ name, isVerified }: Presentation): TemplateResult {
  if (name === null) return html`Someone`;
  return html`<bdi title=${isVerified ? 'A verified name' : 'A typed name'}>${name}</bdi>${isVerified ? ' ✓' : ''}`;
}

function banner(text: unknown, action: TemplateResult, classes = ''): TemplateResult {
  return html`
    <div class="banner bar dailies ${classes}" role="status">
      ${icon('present')}<span class="grow clip">${text}</span>${action}
    </div>
  `;
}

function followingText({ dailies, source }: ReviewSession, presentation: Presentation): TemplateResult {
  if (presentation.timelineId !== source.id) return html`${nameOf(presentation)} is on another cutscene`;
  if (dailies.room.isSilent) return html`Waiting for ${presentation.name ? nameOf(presentation) : 'the presenter'}…`;
  return html`Following ${presentation.name ? nameOf(presentation) : 'the presenter'}`;
}

/** A presenter who has no name yet can give one here, without holding up the room. */
function renderPresenterBanner({ dailies, notes }: ReviewSession, isFailing: boolean): TemplateResult {
  const stop = button('Stop', () => dailies.stopPresenting());
  if (isFailing) return banner('Reconnecting…', stop, 'failed');
  const asksName = notes?.asksName && dailies.room.presentation?.isVerified === false;
  if (asksName) return banner('Presenting as', html`${nameField(notes)}${stop}`, 'joined');
  return banner('You are presenting', stop, 'joined');
}

export function renderDailiesBanner(session: ReviewSession): unknown {
  const { dailies } = session;
  const { presenter, presentation, followed } = dailies;
  if (presenter) return renderPresenterBanner(session, presenter.isFailing);
  if (followed) {
    const stepAway = button('Step away', () => dailies.stepAway());
    return banner(followingText(session, followed), stepAway, dailies.room.isSilent ? '' : 'joined');
  }
  if (!presentation) return '';
  const join = (): void => {
    // Following waits while text is being typed, and on an iPhone a tap on a button leaves the focus in the field.
    session.host.element.focus({ preventScroll: true });
    dailies.follow();
  };
  const follow = button(dailies.hasFollowed ? 'Rejoin' : 'Follow', join, { class: 'primary' });
  return banner(html`${nameOf(presentation)} ${dailies.room.isSilent ? 'is out of reach' : 'is presenting'}`, follow);
}

/** Taking over asks first, since a stray tap would interrupt the whole room. */
export function renderPresentButton(session: ReviewSession): TemplateResult {
  const { dailies } = session;
  const { presenter, presentation } = dailies;
  const toggle = (): void => {
    if (presenter) dailies.stopPresenting();
    else if (!presentation) dailies.present();
    else {
      session.ask({
        title: 'Take over presenting?',
        text: `Everyone who is following ${presentation.name ?? 'the presenter'} will follow you.`,
        confirmLabel: 'Take over',
        confirm: () => dailies.present(),
      });
    }
  };
  return button('Present', toggle, { icon: 'present', pressed: presenter !== undefined, class: 'present' });
}

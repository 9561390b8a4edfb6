/** What the element shows for `mode="review"`. It plays the server's video, and uses WebGL only if there is some. */
import { html, type TemplateResult } from 'lit';
import type { Caller, Summary } from '../client/api.js';
import { noteStyles } from '../notes/styles.js';
import type { ElementHost, ModeView } from '../ui/mode-view.js';
import { renderDailiesBanner } from './dailies-view.js';
import { toggleFullScreen } from './full-screen.js';
import { renderBanner, renderHeader } from './header-view.js';
import { renderPlayer } from './player-view.js';
import { ReviewSession } from './review-session.js';
import { runShortcut } from './shortcuts.js';
import { renderSide } from './side-view.js';
import { reviewStyles } from './styles.js';
import { fetchPreview } from './version-player.js';

class ReviewView implements ModeView {
  readonly styles = [noteStyles, reviewStyles];
  private hasLoaded = false;
  private lastFrame = 0;

  constructor(
    private readonly host: ElementHost,
    private readonly session: ReviewSession,
  ) {}

  get frame(): number {
    return this.session.current.player.frame;
  }

  /** While the reviewer follows a presenter, the page around the element cannot seek, play or pause. */
  set frame(frame: number) {
    if (!this.session.dailies.isFollowing) this.session.current.player.seek(frame);
  }

  get playing(): boolean {
    return this.session.current.player.speed !== 0;
  }

  play(): void {
    if (!this.session.dailies.isFollowing) this.session.play();
  }

  pause(): void {
    if (!this.session.dailies.isFollowing) this.session.pause();
  }

  keydown(event: KeyboardEvent): boolean {
    return runShortcut(this.session, event);
  }

  render(): TemplateResult {
    const { session } = this;
    const hasSide = session.notes !== undefined || session.versions.items.length > 1 || session.framing.hasFraming;
    return html`
      <div class="review" ?inert=${session.dialog !== undefined}>
        ${renderHeader(session)}
        ${renderDailiesBanner(session)}
        ${session.dailies.isFollowing ? '' : renderBanner(session)}
        <div class="body ${hasSide ? 'sided' : ''}">
          ${renderPlayer(session, () => toggleFullScreen(this.host.element))}
          ${hasSide ? renderSide(session) : ''}
        </div>
      </div>
      ${session.dialog?.()}
      ${session.notices.render()}
    `;
  }

  updated(): void {
    const { session, host, frame } = this;
    session.update();
    if (frame !== this.lastFrame) host.emit('frame-change', { frame });
    this.lastFrame = frame;
    if (this.hasLoaded || (!session.current.hasPicture && !session.current.poster)) return;
    this.hasLoaded = true;
    host.emit('load');
  }

  dispose(): void {
    this.session.dispose();
  }
}

/** While the latest version has no video yet, it opens on the last that has, unless a version was asked for. */
export async function openReview(host: ElementHost): Promise<ModeView> {
  const { source } = host;
  if (source.kind !== 'timeline') {
    throw new Error('Reviewing needs a timeline on a server: set src to its URL, or to a link.');
  }
  const { api, path, version } = source;
  const [asked, caller] = await Promise.all([
    api.json<Summary>(version ? `${path}?version=${version}` : path),
    api.json<Caller>('/v1/caller'),
  ]);
  const preview = await fetchPreview(source, asked.version);
  const earlier =
    version === undefined && preview.earlierVersion !== null
      ? await api.json<Summary>(`${path}?version=${preview.earlierVersion}`)
      : undefined;
  const session = new ReviewSession(host, source, caller, earlier ?? asked);
  if (!earlier) session.current.refresh(preview).catch(session.report);
  return new ReviewView(host, session);
}

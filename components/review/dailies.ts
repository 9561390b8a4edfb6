import type { FrameRate } from '../../core/math/frame-rate.js';
import type { Presentation, PresentedView, Room } from '../../core/review/dailies.js';
import type { ApiError } from '../client/api.js';
import { randomId } from '../client/random-id.js';
import type { Refresher } from '../client/refresher.js';
import { recall } from '../client/storage.js';
import { POLL_MS, type TimelineFeed } from '../client/updates/timeline-feed.js';
import { DailiesFollower } from './dailies-follower.js';
import { leaveHandover, takeHandover } from './model/dailies-handover.js';
import { type OwnPresentation, Presenter, stopPresentation } from './model/presenter.js';
import { RoomCopy } from './model/room-copy.js';
import type { ReviewSession } from './review-session.js';

/** How often a follower with no stream asks for the presenter's view. */
const FOLLOWING_POLL_MS = 400;
/** Followers carry on with a presentation that starts this soon after the last, as after a reload or a restart. */
const GAP_MS = 30_000;
const MAX_NAME_LENGTH = 100;

/** `writing` is `apart` until the note that is being written has been sent or discarded. */
type Choice = 'apart' | 'following' | 'writing';

/** The role that each element last told its page of. An element outlives its sessions. */
const announcedRoles = new WeakMap<object, string>();

/** A review page's part in dailies: presenting, following the presenter, or neither. */
export class Dailies {
  readonly room = new RoomCopy(() => this.onRoomChanged());
  presenter: Presenter | undefined;
  /** Whether the reviewer has followed before, and so would now be rejoining. */
  hasFollowed = false;
  private choice: Choice = 'apart';
  /** The server may list this page's own presentation for a moment after it has stopped. */
  private ownId: string | undefined;
  private gapTimer: number | undefined;
  private readonly follower: DailiesFollower;
  private readonly refresher: Refresher;
  private readonly onPageHide = (): void => this.stopPresenting();

  constructor(
    private readonly session: ReviewSession,
    private readonly feed: TimelineFeed,
  ) {
    const { api, path } = session.source;
    this.follower = new DailiesFollower(session, this.room);
    this.refresher = feed.keep({
      staleAfter: ['resumed'],
      read: async () => this.room.receive(await api.json<Room>(`${path}/dailies`, { timeoutMs: POLL_MS })),
      repeatMs: () => this.repeatMs(),
    });
    window.addEventListener('pagehide', this.onPageHide);
    const handover = takeHandover(session.host.element, session.source);
    if (handover?.presentation) this.startPresenter(handover.presentation);
    this.hasFollowed = handover?.followedTimelineId !== undefined;
    // A follower who has gone to some other timeline has stepped away.
    if (handover?.followedTimelineId === session.source.id) this.follow();
  }

  /** What someone else is presenting. */
  get presentation(): Presentation | undefined {
    const { presentation } = this.room;
    return presentation?.id === this.ownId ? undefined : presentation;
  }

  /** The presentation, while this page follows it. */
  get followed(): Presentation | undefined {
    return this.choice === 'following' ? this.presentation : undefined;
  }

  /** Whether the presenter decides what this page shows, or will once the room's state has arrived. */
  get isFollowing(): boolean {
    return this.choice === 'following' && this.gapTimer === undefined;
  }

  /** Replaces the presenter, if this page knows of one. */
  present(): void {
    if (this.presenter) return;
    this.choose('apart');
    this.startPresenter({ id: randomId(12), sequence: 0, takeOver: this.room.presentation !== undefined });
  }

  stopPresenting(): void {
    if (this.presenter) stopPresentation(this.session.source, this.presenter.presentation.id);
    this.dropPresenter();
  }

  follow(): void {
    const { session } = this;
    session.leaveScene();
    session.deselectTool();
    session.openingStill.dismiss();
    this.hasFollowed = true;
    this.choose('following');
    this.refresher.soon();
  }

  stepAway(): void {
    if (this.choice === 'following') this.choose('apart');
  }

  stepAwayToWrite(): void {
    if (this.choice === 'following') this.choose('writing');
  }

  rejoinAfterWriting(): void {
    if (this.choice === 'writing') this.follow();
  }

  /** Call it after each change. */
  update(): void {
    this.announceRole();
    this.presenter?.update();
    if (this.followed) this.follower.follow(this.followed);
  }

  dispose(): void {
    const { host, source } = this.session;
    const { isFollowing, presenter } = this;
    window.removeEventListener('pagehide', this.onPageHide);
    clearTimeout(this.gapTimer);
    this.room.dispose();
    presenter?.dispose();
    if (!host.element.isConnected) this.stopPresenting();
    else if (isFollowing || presenter) {
      const followedTimelineId = isFollowing ? (this.follower.requestedTimelineId ?? source.id) : undefined;
      leaveHandover(host.element, source, { followedTimelineId, presentation: presenter?.presentation });
    }
  }

  private announceRole(): void {
    const { host } = this.session;
    const followerRole = this.isFollowing ? 'following' : 'none';
    const role = this.presenter ? 'presenting' : followerRole;
    if (role === (announcedRoles.get(host.element) ?? 'none')) return;
    announcedRoles.set(host.element, role);
    host.emit('dailies-change', { role });
  }

  private choose(choice: Choice): void {
    this.choice = choice;
    this.follower.release();
    this.session.host.update();
  }

  private repeatMs(): number | undefined {
    if (this.isFollowing && !this.feed.isLive) return FOLLOWING_POLL_MS;
    // The server sends no update when a presentation expires.
    return this.room.isSilent ? POLL_MS : undefined;
  }

  private onRoomChanged(): void {
    if (this.presentation) {
      clearTimeout(this.gapTimer);
      this.gapTimer = undefined;
      // The answer says whether this page has been replaced, or is about to replace the other.
      this.presenter?.resend();
    } else if (this.choice !== 'apart' && this.gapTimer === undefined) {
      if (this.isFollowing) this.follower.halt();
      this.follower.release();
      this.gapTimer = window.setTimeout(() => this.choose('apart'), GAP_MS);
    }
    this.session.host.update();
  }

  private startPresenter(presentation: OwnPresentation): void {
    const { session } = this;
    this.ownId = presentation.id;
    this.presenter = new Presenter(presentation, {
      source: session.source,
      view: (): PresentedView => this.ownView(),
      rate: (): FrameRate => session.current.player.rate,
      name: (): string => recall('author', '').slice(0, MAX_NAME_LENGTH),
      onChange: session.host.update,
      onRefused: (error): void => this.onRefused(error),
    });
  }

  private dropPresenter(): void {
    this.presenter?.dispose();
    this.presenter = undefined;
    this.session.host.update();
  }

  private onRefused(error: ApiError): void {
    this.dropPresenter();
    this.refresher.soon();
    if (error.code === 'conflict') this.session.notify({ text: 'Someone else has taken over presenting.' });
    else this.session.report(error);
  }

  private ownView(): PresentedView {
    const { current, playback, notes } = this.session;
    const { frame, speed } = current.player;
    const strokes = speed === 0 ? (notes?.draft.strokesOn(current.version, frame) ?? []) : [];
    const drawing = strokes.map(({ kind, color, points }) => ({ kind, color, points }));
    const loop = playback.playsChanges ? undefined : playback.loopRange;
    return { version: current.version, frame, speed, loop: loop ?? null, drawing };
  }
}

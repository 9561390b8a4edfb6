import type { TemplateResult } from 'lit';
import { needsSignIn } from '../client/api.js';
import { messageOf } from '../client/error-message.js';
import { type Notice, noticeBar } from './notice.js';

/** The one notice that a page shows. A new notice replaces the last. */
export class NoticeState {
  private notice: Notice | undefined;

  constructor(
    /** How long a notice shows, unless it is an error or asks to stay. */
    private readonly durationMs: number,
    private readonly onChange: () => void,
  ) {}

  /** Shows a notice, or with undefined dismisses the one on show. */
  show(notice: Notice | undefined): void {
    this.notice = notice;
    const expire = (): void => {
      if (this.notice === notice) this.show(undefined);
    };
    if (notice && !notice.isError && !notice.stays) setTimeout(expire, this.durationMs);
    this.onChange();
  }

  /** Shows news that the user did not ask for, unless it would replace an error or a notice that offers an action. */
  showUnlessNeeded(notice: Notice): void {
    const current = this.notice?.lastsWhile?.() === false ? undefined : this.notice;
    if (current?.isError || current?.stays || current?.action) this.onChange();
    else this.show(notice);
  }

  /** The end of a session is left out, since the page has a prompt for it that goes when the user has signed in. */
  showError(error: unknown): void {
    if (needsSignIn(error)) return;
    this.show({ text: messageOf(error), isError: true });
  }

  render(): TemplateResult {
    return noticeBar(this.notice, () => this.show(undefined));
  }
}

/**
 * The timelines that a link reaches during one request. A timeline can leave a link's folder while the request runs, so
 * the scope remembers those that it has admitted, and can check them again.
 */
export class LinkScope {
  private readonly admitted = new Set<string>();

  /** `covers` says whether the link reaches a timeline at this moment. */
  constructor(private readonly covers: (timelineId: string) => boolean) {}

  /** Returns false if the link does not reach the timeline. */
  admit(timelineId: string): boolean {
    if (!this.covers(timelineId)) return false;
    this.admitted.add(timelineId);
    return true;
  }

  /** Whether the link still reaches every timeline that has been admitted. */
  isIntact(): boolean {
    return [...this.admitted].every(this.covers);
  }
}

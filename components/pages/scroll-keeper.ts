/** Brings a list back to where it was scrolled, when another view has had its place for a while. */
export class ScrollKeeper {
  private top = 0;
  private wasShown = false;

  /** Call it before each drawing. */
  save(scroller: Element | null): void {
    if (this.wasShown && scroller) this.top = scroller.scrollTop;
  }

  /** Call it after each drawing, with whether the list is on show. */
  restore(scroller: Element | null, isShown: boolean): void {
    if (isShown && !this.wasShown) scroller?.scrollTo({ top: this.top });
    this.wasShown = isShown;
  }
}

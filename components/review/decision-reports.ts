/** How a folder's queue learns what has become of the reviewer's decisions. This is no part of the element's public interface. */
import type { Decisions } from '../notes/model/decisions.js';

export interface DecisionReport {
  /** The timeline's name. */
  readonly name: string;
  readonly decisions: Decisions;
  /** Whether the review page is still there to show a failure. */
  readonly isOpen: boolean;
}

type Listener = (report: DecisionReport) => void;

const listeners = new WeakMap<Element, Listener>();

/** An element has one listener, which goes on receiving reports after the element has left the page. */
export function watchDecisions(element: Element, listener: Listener): void {
  listeners.set(element, listener);
}

export function sendDecisionReport(element: Element, report: DecisionReport): void {
  listeners.get(element)?.(report);
}

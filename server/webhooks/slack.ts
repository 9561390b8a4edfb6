/** The body of a message to one of Slack's incoming webhooks. */
import { redactTokens } from '../auth/access-control.js';

const MAX_CHARACTERS = 500;

/** Slack reads `<…>` as a mention or a link. */
const escapeText = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function shorten(text: string): string {
  const characters = [...text];
  return characters.length > MAX_CHARACTERS ? `${characters.slice(0, MAX_CHARACTERS).join('')}…` : text;
}

/**
 * `sentence` holds users' text, so it is sent as plain text, and without any token that was pasted into it. `reviewUrl`
 * is the message's only link. `serverToken` may have any form, so it is looked for by its value.
 */
export function slackBody(sentence: string, reviewUrl: string, serverToken: string | undefined): string {
  const withoutOwn = serverToken === undefined ? sentence : sentence.replaceAll(serverToken, 'TOKEN');
  const text = escapeText(shorten(redactTokens(withoutOwn)));
  const link = { type: 'mrkdwn', text: `<${escapeText(reviewUrl)}|Open the review>`, verbatim: true };
  return JSON.stringify({
    text,
    mrkdwn: false,
    parse: 'none',
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'section', text: { type: 'plain_text', text, emoji: false } },
      { type: 'context', elements: [link] },
    ],
  });
}

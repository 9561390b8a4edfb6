import { describe, expect, test } from 'vitest';
import { LinkList } from '../../../../components/client/link-list.js';
import { Decisions } from '../../../../components/notes/model/decisions.js';
import { describeFailure } from '../../../../components/notes/model/failed-decision.js';
import { deferred } from '../../../../server/deferred.js';
import { counter } from '../../../support/scenes.js';
import { NO_RENDERER, sharedServer } from '../../../support/service.js';
import { threeShots } from '../../../support/shot-scenes.js';
import { cutNextRequest, interceptNext, loseNextAnswer, memoryStorage, notesAt, sourceAt } from './support.js';

const server = sharedServer(NO_RENDERER);
const FRAME_3 = { version: 1, frame: 3 };

async function newTimeline() {
  const path = await server.store(counter(10));
  return { path, url: server.url + path, list: async (kind) => (await server.get(`${path}/${kind}`)).json.items };
}

async function write(notes, text) {
  notes.draft.setText(text, FRAME_3);
  notes.sendDraft();
  await notes.outbox.flush();
  return notes.items.at(-1)?.id;
}

describe('a note', () => {
  test('whose answer was lost is stored once by two tabs, and its author can still edit it', async () => {
    const { url, list } = await newTimeline();
    const storage = memoryStorage();
    const tabs = [notesAt(url, storage), notesAt(url, storage)];
    loseNextAnswer();
    await write(tabs[0], 'Lower');
    expect(tabs[1].outbox.items).toHaveLength(1);
    await Promise.all(tabs.map(({ outbox }) => outbox.flush()));
    expect((await list('comments')).map((note) => tabs[1].isMine(note))).toEqual([true]);
  });

  async function unsentNote(fail) {
    const { url, list } = await newTimeline();
    const notes = notesAt(url);
    fail();
    await write(notes, 'Lower');
    return { url, list, notes, item: notes.unsent[0] };
  }

  test('whose answer was lost is not shown as unsent once it is listed', async () => {
    const { notes } = await unsentNote(loseNextAnswer);
    await notes.refresh();
    expect([notes.items.length, notes.unsent]).toEqual([1, []]);
  });

  test('whose answer was lost is deleted from the server if it is discarded, even after a reload', async () => {
    const { url, list, notes, item } = await unsentNote(loseNextAnswer);
    notes.discard(item);
    const reloaded = notesAt(url, notes.storage);
    await reloaded.refresh();
    expect([reloaded.items, await list('comments')]).toEqual([[], []]);
  });

  test('that is delivered while its author is asked about discarding it is deleted', async () => {
    const { list, notes, item } = await unsentNote(cutNextRequest);
    await notes.outbox.flush();
    notes.discard(item);
    await notes.refresh();
    expect(await list('comments')).toEqual([]);
  });

  test('that is discarded and then written again is kept', async () => {
    const { list, notes, item } = await unsentNote(cutNextRequest);
    notes.discard(item);
    await write(notes, 'Lower');
    await notes.refresh();
    expect([notes.items.length, (await list('comments')).length]).toEqual([1, 1]);
  });

  test('is sent while a poll hangs, and the late list does not hide it', async () => {
    const notes = notesAt((await newTimeline()).url);
    const line = deferred();
    interceptNext(() => line.promise);
    const poll = notes.refresh();
    await write(notes, 'Lower');
    line.resolve(Response.json({ items: [] }));
    await poll;
    expect(notes.items).toMatchObject([{ text: 'Lower' }]);
  });

  test('that an earlier release left unsent is delivered', async () => {
    const { url, list } = await newTimeline();
    const storage = memoryStorage();
    storage.write(`outbox.${url}`, [{ id: 'ab'.repeat(12), note: { ...FRAME_3, text: 'Old', author: 'Ana' } }]);
    await notesAt(url, storage).outbox.flush();
    expect(await list('comments')).toMatchObject([{ text: 'Old', author: 'Ana' }]);
  });

  test('with a reply that its author has not seen is not deleted, and the reply shows', async () => {
    const { url, path } = await newTimeline();
    const notes = notesAt(url);
    const id = await write(notes, 'Lower');
    await server.call('POST', `${path}/comments`, { replyTo: id, text: 'Done', author: 'Animator' });
    await expect(notes.remove(id)).rejects.toThrow('Someone has replied');
    expect(notes.items.map(({ text }) => text)).toEqual(['Lower', 'Done']);
  });

  test('is at risk until it is sent, where storage is blocked', async () => {
    const notes = notesAt((await newTimeline()).url, memoryStorage(true));
    notes.draft.setText('Lower', FRAME_3);
    expect(notes.isWorkAtRisk).toBe(true);
    await write(notes, 'Lower');
    expect(notes.isWorkAtRisk).toBe(false);
  });
});

describe('a form', () => {
  async function replying() {
    const { url, list } = await newTimeline();
    const notes = notesAt(url);
    const reply = { kind: 'reply', noteId: await write(notes, 'Lower') };
    notes.forms.setText(reply, 'By a metre');
    return { url, list, notes, reply, edit: { ...reply, kind: 'edit' } };
  }

  test('keeps its text when it or another is opened, and after a reload', async () => {
    const { url, notes, reply, edit } = await replying();
    notes.forms.open(reply);
    notes.forms.open(edit, 'Lower');
    expect(notesAt(url, notes.storage).forms.find(reply).text).toBe('By a metre');
  });

  test('that is submitted twice makes one reply', async () => {
    const { notes, reply, list } = await replying();
    await Promise.all([notes.submit(reply), notes.submit(reply)]);
    await notes.outbox.flush();
    expect((await list('comments')).map(({ text }) => text)).toEqual(['Lower', 'By a metre']);
  });

  test('stays on show when its note is deleted', async () => {
    const { notes, reply } = await replying();
    await notes.refresh();
    await notes.remove(reply.noteId);
    expect(notes.orphanedForms).toEqual([{ ...reply, text: 'By a metre' }]);
  });

  test('for an edit stays open if saving fails', async () => {
    const { notes, edit } = await replying();
    notes.forms.setText(edit, 'Higher');
    loseNextAnswer();
    await expect(notes.submit(edit)).rejects.toThrow('cannot be reached');
    expect(notes.forms.find(edit).text).toBe('Higher');
  });

  test('for an edit keeps what is typed while it saves', async () => {
    const { notes, edit } = await replying();
    notes.forms.setText(edit, 'Higher');
    const saving = notes.submit(edit);
    notes.forms.setText(edit, 'Higher still');
    await saving;
    expect([notes.items[0].text, notes.forms.find(edit).text]).toEqual(['Higher', 'Higher still']);
  });
});

describe('an approval', () => {
  const APPROVAL = { version: 1, status: 'approved', author: 'Director' };

  test('that is made twice at once is recorded once', async () => {
    const { url, list } = await newTimeline();
    const decisions = new Decisions(sourceAt(url), () => {});
    await Promise.all([decisions.decide(APPROVAL), decisions.decide(APPROVAL)]);
    expect(await list('decisions')).toHaveLength(1);
  });

  async function failedApproval(fail) {
    const { url, path, list } = await newTimeline();
    const decisions = new Decisions(sourceAt(url), () => {});
    fail();
    await expect(decisions.decide(APPROVAL)).rejects.toThrow('cannot be reached');
    return { decisions, path, list };
  }

  test('that is tried again first tells of a request for changes that it would override', async () => {
    const { decisions, path, list } = await failedApproval(cutNextRequest);
    await server.call('POST', `${path}/decisions`, { version: 1, status: 'changesRequested', author: 'Lead' });
    await decisions.retry();
    expect(describeFailure(decisions.failed, decisions.all)).toBe(
      'Your approval of v1 may not have been recorded. Lead has since requested changes to v1.',
    );
    expect(await list('decisions')).toHaveLength(1);
    await decisions.retry();
    expect([decisions.failed, (await list('decisions')).at(-1)]).toMatchObject([undefined, APPROVAL]);
  });

  test('that failed is kept through decisions on other shots, whether those arrive or not', async () => {
    const path = await server.store(threeShots());
    const decisions = new Decisions(sourceAt(server.url + path), () => {});
    for (const shot of ['sh010', 'sh020']) {
      cutNextRequest();
      await expect(decisions.decide({ ...APPROVAL, shot })).rejects.toThrow('cannot be reached');
    }
    await decisions.decide({ ...APPROVAL, shot: 'sh030' });
    await decisions.retry();
    await decisions.retry();
    expect([decisions.failed, decisions.all.map(({ shot }) => shot)]).toEqual([undefined, ['sh030', 'sh020', 'sh010']]);
  });

  test('that did not arrive is still marked as failed once the line is back', async () => {
    const { decisions } = await failedApproval(cutNextRequest);
    await decisions.refresh();
    expect(decisions.failed).toMatchObject({ decision: APPROVAL, refusal: undefined });
  });

  test('whose answer was lost stops being marked as failed once it is listed', async () => {
    const { decisions } = await failedApproval(loseNextAnswer);
    await decisions.refresh();
    expect(decisions.failed).toBeUndefined();
  });

  test.each([
    ['request', cutNextRequest],
    ['answer', loseNextAnswer],
  ])('whose %s was lost is recorded once by Try again', async (_, fail) => {
    const { decisions, list } = await failedApproval(fail);
    await decisions.retry();
    expect([decisions.failed, await list('decisions')]).toMatchObject([undefined, [APPROVAL]]);
  });

  test.each([
    ['once', [], ['approved']],
    ['anew if someone has decided since', ['changesRequested'], ['approved', 'changesRequested', 'approved']],
  ])('that is repeated after a lost answer is recorded %s', async (_, others, expected) => {
    const { url, path, list } = await newTimeline();
    const decisions = new Decisions(sourceAt(url), () => {});
    loseNextAnswer();
    await expect(decisions.decide(APPROVAL)).rejects.toThrow('cannot be reached');
    for (const status of others) {
      await server.call('POST', `${path}/decisions`, { ...APPROVAL, status });
      await decisions.refresh();
    }
    await decisions.decide(APPROVAL);
    expect((await list('decisions')).map(({ status }) => status)).toEqual(expected);
  });
});

test('a link that is asked for again after a lost answer is made once, and a second can follow', async () => {
  const links = new LinkList(sourceAt((await newTimeline()).url), () => {});
  const counts = [];
  loseNextAnswer();
  for (let i = 0; i < 3; i++) {
    await links.create({ role: 'view', days: 7 });
    counts.push(links.items.length);
  }
  expect(counts).toEqual([0, 1, 2]);
});

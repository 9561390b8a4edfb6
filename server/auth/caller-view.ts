import * as z from 'zod';
import { type Caller, hasAccess } from './caller.js';
import { LINK_ROLES } from './link.js';

export const callerViewSchema = z.strictObject({
  name: z.string().describe("The token's name, the link's label, or the name of the person."),
  role: z.enum([...LINK_ROLES, 'member', 'admin']),
  person: z.strictObject({ name: z.string() }).optional().describe('Who has signed in, even if they hold a link.'),
  mayApprove: z.boolean().describe('Whether the caller may approve and request changes.'),
  approvalRefusal: z.string().optional().describe('Why not, if the role would allow it.'),
  approvalLinkWarning: z
    .string()
    .optional()
    .describe('Why a new link with the role `approve` may be unable to approve.'),
  accountAction: z
    .enum(['signIn', 'signOut'])
    .optional()
    .describe('What a page can offer, on a server that has sign-in.'),
});

export function callerViewOf(caller: Caller): z.infer<typeof callerViewSchema> {
  const { name, role, person, approvalRefusal, approvalLinkWarning, accountAction } = caller;
  if (role === 'nobody') throw new Error('A public route has no caller to describe.');
  return {
    name,
    role,
    person: person && { name: person.name },
    mayApprove: hasAccess(caller, 'approve'),
    approvalRefusal,
    approvalLinkWarning,
    accountAction,
  };
}

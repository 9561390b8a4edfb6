/** The environment variables for signing in and for approvers, each with its own rule. */
import ipaddr from 'ipaddr.js';
import * as z from 'zod';
import { bareHost, isLoopback } from './destination.js';

/** Each role may do all that those before it may, so someone in several groups loses nothing by getting the last. */
export const PERSON_ROLES = ['view', 'comment', 'approve', 'member', 'admin'] as const;
export type PersonRole = (typeof PERSON_ROLES)[number];

export interface RoleRules {
  readonly groupRoles: readonly { readonly group: string; readonly role: PersonRole }[];
  /** The role of a person who is in none of those groups. With undefined, such a person is refused. */
  readonly defaultRole: PersonRole | undefined;
}

export const APPROVER_KINDS = ['person', 'group', 'token', 'link'] as const;

export interface Approver {
  readonly kind: (typeof APPROVER_KINDS)[number];
  /** `*` stands for everyone of that kind. */
  readonly name: string;
}

const ROLE_NAMES = 'view, comment, approve, member or admin';

/** Items are separated by commas alone, since the name of a group may hold spaces. */
function listOf(isItem: (item: string) => boolean, expected: string): z.ZodType<string[], string> {
  return z
    .string()
    .transform((text) => text.split(',').map((item) => item.trim()))
    .transform((items) => items.filter(Boolean))
    .refine((items) => items.length > 0 && items.every(isItem), expected);
}

function isIssuer(text: string): boolean {
  if (!URL.canParse(text) || /[?#@]/.test(text)) return false;
  const url = new URL(text);
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(bareHost(url)));
}

const GROUP_ROLE = new RegExp(`^(.+?)\\s*=\\s*(${PERSON_ROLES.join('|')})$`);
const APPROVER = new RegExp(`^(${APPROVER_KINDS.join('|')}):\\s*(.+)$`);

function readGroupRole(item: string): RoleRules['groupRoles'][number] {
  const [, group, role] = GROUP_ROLE.exec(item) as RegExpExecArray;
  return { group, role: role as PersonRole };
}

function readApprover(item: string): Approver {
  const [, kind, name] = APPROVER.exec(item) as RegExpExecArray;
  return { kind: kind as Approver['kind'], name };
}

const headerName = z.string().regex(/^[\w-]+$/, 'the name of a header, such as X-Forwarded-Email');

export const signInSettingsSchema = z.object({
  PLAYBLAST_OIDC_ISSUER: z
    .string()
    .refine(isIssuer, 'an https address with no query, such as https://login.example/realms/studio')
    .optional(),
  PLAYBLAST_OIDC_CLIENT_ID: z.string().optional(),
  PLAYBLAST_OIDC_CLIENT_SECRET: z.string().optional(),
  PLAYBLAST_OIDC_SCOPES: z
    .string()
    .regex(/(^| )openid( |$)/, 'scopes with spaces between them, one of which is openid')
    .optional(),
  PLAYBLAST_OIDC_GROUPS_CLAIM: z.string().optional(),
  PLAYBLAST_OIDC_SESSION_HOURS: z
    .string()
    .refine((text) => /^[1-9]\d*$/.test(text) && Number(text) <= 8760, 'a whole number from 1 to 8760')
    .transform(Number)
    .optional(),
  PLAYBLAST_PROXY_ADDRESSES: listOf(
    (item) => ipaddr.isValid(item) || ipaddr.isValidCIDR(item),
    'a list of addresses or ranges, such as 10.0.0.5,10.1.0.0/16',
  ).optional(),
  PLAYBLAST_PROXY_USER_HEADER: headerName.optional(),
  PLAYBLAST_PROXY_NAME_HEADER: headerName.optional(),
  PLAYBLAST_PROXY_GROUPS_HEADER: headerName.optional(),
  PLAYBLAST_GROUP_ROLES: listOf(
    (item) => GROUP_ROLE.test(item),
    `a list such as animators=member,leads=admin, in which each role is ${ROLE_NAMES}`,
  )
    .transform((items) => items.map(readGroupRole))
    .optional(),
  PLAYBLAST_DEFAULT_ROLE: z.enum(PERSON_ROLES, ROLE_NAMES).optional(),
  PLAYBLAST_APPROVERS: listOf(
    (item) => APPROVER.test(item),
    'a list such as group:directors,person:ADDRESS,token:ci,link:*',
  )
    .transform((items) => items.map(readApprover))
    .optional(),
});
